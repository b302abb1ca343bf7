import type { Locator, Page } from '@playwright/test';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { downloadOf, drop, expect, ROOT, terrella, test } from './harness';
import { openLink, openPanel } from './steps';

const WORLD = ['--seed', '7', '--preset', 'planet'];
const AREA = ['--origin', '-21,10', '--size', '70x45'];

function written(name: string): Buffer {
  return readFileSync(test.info().outputPath(name));
}

async function open(page: Page): Promise<Locator> {
  await openLink(page, 'seed=7&at=0,0,0.25');
  await openPanel(page, 'Take away');
  return page.getByRole('complementary', { name: 'Take away' });
}

async function type(panel: Locator, fields: Record<string, string>): Promise<void> {
  for (const [label, text] of Object.entries(fields)) {
    await panel.getByLabel(label).fill(text);
    await panel.getByLabel(label).press('Enter');
  }
}

async function chooseArea(panel: Locator): Promise<void> {
  await panel.getByLabel('An area I choose').check();
  await type(panel, { 'West edge': '−21', 'North edge': '10', Width: '70', Depth: '45' });
}

function take(panel: Locator, name: string): ReturnType<typeof downloadOf> {
  return downloadOf(panel.page(), () => panel.getByRole('button', { name }).click());
}

/** Downloads a file, and compares it with what these arguments have the command line write. */
async function expectSame(panel: Locator, button: string, ...command: string[]): Promise<void> {
  const { name, bytes } = await take(panel, button);
  terrella(...command, '-o', `own-${name}`);
  expect(bytes.equals(written(`own-${name}`)), `${name} of ${command.join(' ')}`).toBe(true);
}

test('every export has the bytes that the command line writes', async ({ page }) => {
  const panel = await open(page);
  const [map, blocks] = [
    ['map', ...WORLD, ...AREA],
    ['blocks', ...WORLD, ...AREA],
  ];
  const format = (name: string): Promise<void> =>
    panel.getByRole('radio', { name, exact: true }).check();
  await chooseArea(panel);

  await panel.getByLabel('Names of places').uncheck();
  await expectSame(panel, 'Download PNG', ...map);
  await panel.getByLabel('Scale').selectOption('8');
  await expectSame(panel, 'Download PNG', ...map, '--step', '8');
  await panel.getByLabel('Scale').selectOption('1');
  await panel.getByLabel('Shows').selectOption('biome');
  await expectSame(panel, 'Download PNG', ...map, '--layer', 'biome');

  await format('Height map');
  await expectSame(panel, 'Download PNG', ...map, '--layer', 'height');
  await format('Raw, for Unity');
  await panel.getByLabel('Resolution').selectOption('129');
  await expectSame(
    panel,
    'Download raw',
    'map',
    ...WORLD,
    '--origin',
    '-51,-32',
    '--size',
    '129x129',
  );
  await expect(panel).toContainText('resolution 129, byte order Windows');

  await format('Table');
  await expectSame(panel, 'Download CSV', ...map);
  await format('glTF');
  await expectSame(panel, 'Download .glb', ...map);
  await format('Blocks');
  await expectSame(panel, 'Download .glb', ...blocks);
  await format('Voxels');
  await type(panel, { 'Lowest y': '20', 'Highest y': '90' });
  await expectSame(panel, 'Download .vox', ...blocks, '--heights', '20..90');

  await format('Tiled');
  await panel.getByLabel('Pixels to a tile').selectOption('8');
  const zip = new Uint8Array((await take(panel, 'Download Tiled map')).bytes);
  const entries = await new ZipReader(new Uint8ArrayReader(zip), {
    useWebWorkers: false,
  }).getEntries();
  const names = entries.map(({ filename }) => filename.replace(/.*\//, ''));
  expect(names).toEqual([
    expect.stringMatching(/\.tmj$/),
    expect.stringMatching(/\.tileset\.png$/),
  ]);
  terrella(...map, '--tile-size', '8', '-o', names[0] ?? '');
  for (const [at, entry] of entries.entries()) {
    const bytes = entry.directory ? new Uint8Array() : await entry.getData(new Uint8ArrayWriter());
    expect(written(names[at] ?? '').equals(bytes), entry.filename).toBe(true);
  }

  terrella('blueprint', 'new', 'folder', '--preset', 'planet');
  await expectSame(panel, 'Download blueprint', 'blueprint', 'build', 'folder');
  const game = resolve(ROOT, 'crates/studio/src/generated/game.gba');
  await expectSame(panel, 'Download GBA ROM', 'rom', game, ...WORLD);
});

test('an area is dragged out, held to its limit, and its export cancelled', async ({ page }) => {
  const panel = await open(page);
  await panel.getByLabel('An area I choose').check();
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(800, 400, { steps: 3 });
  await page.mouse.up();
  // A block has four pixels a side, and one that the box only touches counts.
  await expect(panel.getByLabel('Width')).toHaveValue(/^5[01]$/);
  await expect(panel.getByLabel('Depth')).toHaveValue(/^2[56]$/);

  await type(panel, { Width: '1.5' });
  await expect(panel.getByRole('alert')).toContainText('Type a whole number');
  await type(panel, { Width: '9,000', Depth: '8000' });
  await panel.getByLabel('Scale').selectOption('1');
  await expect(panel).toContainText(
    'That is 9,000 × 8,000 pixels, and the studio makes at most 8,192',
  );
  await expect(panel.getByRole('button', { name: 'Download PNG' })).toBeDisabled();

  await type(panel, { Width: '2000', Depth: '8000' });
  await panel.getByRole('button', { name: 'Download PNG' }).click();
  await expect(panel.getByRole('progressbar')).toHaveAttribute('value', /^0\.\d+$/);
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await expect(panel.getByRole('progressbar')).toBeHidden();
  await expect.poll(() => page.workers().filter((it) => it.url().includes('take'))).toEqual([]);

  await type(panel, { Width: '300', Depth: '200' });
  const { bytes } = await take(panel, 'Download PNG');
  expect([bytes.readUInt32BE(16), bytes.readUInt32BE(20)]).toEqual([300, 200]);
});

test('a dropped save shows the player’s world, and costs no work', async ({ page }) => {
  const panel = await open(page);
  const before = await take(panel, 'Download blueprint');
  writeFileSync(test.info().outputPath('edits.csv'), 'x,y,z,block\n0,63,20,stone\n30,63,40,log\n');
  terrella(
    'save',
    'new',
    'game.sav',
    '--seed',
    '99',
    '--preset',
    'classic',
    '--medium',
    'sram:32K',
  );
  terrella('save', 'new', 'game.sav', '--seed', '5', '--preset', 'cells', '--slot', '2');
  terrella('save', 'edit', 'game.sav', 'edits.csv');

  await drop(page, { 'notes.sav': Buffer.from('not a save at all, but somebody’s notes') });
  await expect(panel.getByRole('alert')).toContainText('“notes.sav” cannot be shown.');
  await drop(page, { '<b>game.SAV': written('game.sav') });
  await expect(panel.getByRole('definition')).toHaveText([
    '<b>game.SAV',
    '99',
    'classic',
    '0 s',
    '2',
  ]);
  await chooseArea(panel);
  await panel.getByLabel('Names of places').uncheck();
  await expectSame(panel, 'Download PNG', 'map', '--save', 'game.sav', ...AREA);
  await panel.getByLabel('Slot').selectOption('2');
  await expect(panel.getByRole('definition')).toHaveText(['<b>game.SAV', '5', 'cells', '0 s', '0']);

  await page.getByRole('button', { name: 'Back to my world' }).click();
  await expect(panel.getByRole('definition')).toHaveCount(0);
  await expectSame(panel, 'Download PNG', 'map', ...WORLD, ...AREA);
  expect((await take(panel, 'Download blueprint')).bytes.equals(before.bytes)).toBe(true);
});
