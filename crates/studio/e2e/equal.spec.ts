// The page makes exactly what the command line makes.
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { downloadOf, expect, terrella, test } from './harness';
import { drag, openPanel, settled } from './steps';

const SEED = 'salt and snow';
/** The side of the square in the middle of the map that is compared. */
const SIDE = 256;

test.use({ viewport: { width: 900, height: 560 } });

/** How many pixels in the middle of the map differ from a PNG, and how many colours that has. */
function compare(page: Page, png: Buffer): Promise<{ differing: number; colours: number }> {
  return page.locator('canvas.terrain').evaluate(async (canvas: HTMLCanvasElement, bytes) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const pixels = (source: HTMLCanvasElement | ImageBitmap): Uint32Array => {
      const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
      if (!context) throw new Error('There is no canvas.');
      const [x, y] = [picture.width - source.width, picture.height - source.height];
      context.drawImage(source, Math.floor(x / 2), Math.floor(y / 2));
      return new Uint32Array(context.getImageData(0, 0, picture.width, picture.height).data.buffer);
    };
    const [found, expected] = [pixels(canvas), pixels(picture)];
    const differing = found.filter((pixel, at) => pixel !== expected[at]).length;
    return { differing, colours: new Set(expected).size };
  }, Array.from(png));
}

async function expectMapOf(page: Page, world: string[], x: number, z: number): Promise<Buffer> {
  const area = [`--origin=${x - SIDE / 2},${z - SIDE / 2}`, `--size=${SIDE}x${SIDE}`];
  const png = terrella('map', '--seed', SEED, ...world, ...area, '--format=png');
  await settled(page);
  await expect.poll(async () => (await compare(page, png)).differing).toBe(0);
  expect((await compare(page, png)).colours).toBeGreaterThan(50);
  return png;
}

test('a tuned and painted world has the bytes and the terrain of the command line', async ({
  page,
}) => {
  const spawn = terrella('locate', '--seed', SEED, '--preset=planet', 'spawn').toString();
  const [x = NaN, z = NaN] = spawn.split(',').map(Number);
  await page.goto(`./#seed=${SEED}&at=${x},${z},1`);
  const plain = await expectMapOf(page, ['--preset=planet'], x, z);

  await page.goto('about:blank');
  await page.goto(`./#seed=${SEED}&at=${x},${z},1&set.water.level=38`);
  await settled(page);
  await openPanel(page, 'Paint');
  await page.getByRole('radio', { name: 'Height' }).check({ force: true });
  await drag(page, [
    [-60, -20],
    [0, 10],
    [60, 30],
  ]);
  await expect(page.getByRole('button', { name: 'Undo raise the land' })).toBeEnabled();

  // `cargo xtask studio --test` goes on to boot the ROM that is left here.
  const taken = process.env.STUDIO_TAKEN ?? test.info().outputPath('taken');
  const project = join(taken, 'project');
  await page.getByRole('group', { name: 'Project' }).getByRole('button').first().click();
  const zip = await downloadOf(page, () => page.getByText('Save as zip').click());
  for (const [name, bytes] of Object.entries(unzipSync(zip.bytes))) {
    const path = join(project, name.slice(name.indexOf('/') + 1));
    mkdirSync(dirname(path), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(path, bytes);
  }
  const settings = readFileSync(join(project, 'blueprint.toml'), 'utf8');
  expect(settings).toMatch(/^level = 38\b.*^\[\[height_image]]/ms);

  await openPanel(page, 'Take away');
  const take = (name: string): ReturnType<typeof downloadOf> =>
    downloadOf(page, () => page.getByRole('button', { name }).click());
  const built = test.info().outputPath('built.bin');
  terrella('blueprint', 'build', project, '-o', built);
  expect((await take('Download blueprint')).bytes.equals(readFileSync(built))).toBe(true);
  const painted = await expectMapOf(page, ['--blueprint', project], x, z);
  expect(painted.equals(plain)).toBe(false);

  writeFileSync(join(taken, 'world.gba'), (await take('Download GBA ROM')).bytes);
  writeFileSync(join(taken, 'seed.txt'), SEED);
});
