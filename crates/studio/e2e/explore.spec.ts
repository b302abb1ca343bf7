import type { Page } from '@playwright/test';
import { expect, terrella, test } from './harness';
import { enter } from './projects';
import { settled } from './steps';

const WORLD = ['--preset', 'planet', '--seed', '7'];

// A small map is sharp sooner.
test.use({ viewport: { width: 900, height: 560 } });

/** The colours of `count` pixels in a row from the middle of the map, as RGBA in hex. */
function pixels(page: Page, count: number): Promise<string[]> {
  return page.locator('canvas.terrain').evaluate(async (canvas: HTMLCanvasElement, count) => {
    await new Promise(requestAnimationFrame);
    const row = canvas
      .getContext('2d')
      ?.getImageData(canvas.width / 2, canvas.height / 2, count, 1);
    const view = new DataView(row?.data.buffer ?? new ArrayBuffer(0));
    return Array.from({ length: count }, (_, at) =>
      view
        .getUint32(4 * at)
        .toString(16)
        .padStart(8, '0'),
    );
  }, count);
}

test('finds what the command line finds, and shows it down to single blocks', async ({ page }) => {
  await page.goto('./#seed=7&at=0,0,1');
  const readout = page.getByRole('region', { name: 'Under the pointer' });
  await settled(page);

  const town = terrella('locate', ...WORLD, 'town')
    .toString()
    .trim();
  await page.getByRole('button', { name: 'Find', exact: true }).click();
  await expect(page.getByRole('complementary')).toContainText(`is at ${town.replace(',', ', ')}`);
  await expect(readout).toContainText(town.replace(',', ', '));

  // The world's last corner is as exact as its middle.
  const far = 2 ** 30 - 1000;
  await enter(page, 'Go to', `x=${far} z=-${far}`);
  await expect(readout).toContainText(`${far}, -${far}`);
  const csv = terrella(
    'map',
    ...WORLD,
    `--origin=${far},-${far}`,
    '--size',
    '1x1',
    '--format',
    'csv',
  );
  const [height, water] = csv.toString().split('\n')[1]?.split(',').slice(2) ?? [];
  await expect(readout).toContainText(
    water ? `Depth${+water - Number(height)}W` : `Height${height ?? ''}W`,
  );
  await enter(page, 'Go to', `${2 ** 30}, 0`);
  await expect(page.getByText('The world ends')).toBeVisible();

  // With the keyboard, the middle of the map stands for the pointer.
  await enter(page, 'Go to', '10 0');
  await page.getByRole('application').focus();
  for (const blocks of [20, 10, 5, 2]) {
    await page.keyboard.press('+');
    await expect(page.locator('.scale')).toHaveText(`${blocks} blocks`);
    await settled(page);
  }
  // A block is 32 pixels wide now, and has one colour from its grid line to the next.
  await expect(async () => {
    const row = await pixels(page, 200);
    const changes = row.flatMap((colour, at) =>
      at > 0 && colour !== row[at - 1] ? [at % 32] : [],
    );
    expect(new Set(changes)).toEqual(new Set([16, 17]));
    expect(new Set(row).size).toBeGreaterThan(4);
  }).toPass({ timeout: 90_000 });
  await page.keyboard.press('ArrowRight');
  await expect(readout).toContainText('14, 0');
  await page.reload();
  await expect(readout).toContainText('14, 0');
});

test('changes seeds and layers without a gap, and searches seeds', async ({ page }) => {
  await page.goto('./#seed=7&at=0,0,1');
  await settled(page);
  const before = await pixels(page, 64);
  await page.locator('canvas.terrain').evaluate((canvas: HTMLCanvasElement) => {
    const watch = (): void => {
      if (canvas.getContext('2d')?.getImageData(9, 9, 1, 1).data[3] !== 255)
        throw new Error('a gap');
      requestAnimationFrame(watch);
    };
    watch();
  });
  await page.getByRole('button', { name: 'Roll' }).click();
  await expect(page.getByLabel('Seed', { exact: true })).not.toHaveValue('7');
  await enter(page, 'Seed', 'another');
  await expect.poll(() => pixels(page, 64)).not.toEqual(before);
  await enter(page, 'Seed', '');
  await expect(page.getByRole('alert')).toContainText('The seed stays as it was');
  await enter(page, 'Seed', '7');
  await expect.poll(() => pixels(page, 64)).toEqual(before);

  await page.getByRole('radio', { name: 'Biomes' }).check();
  await page.getByText('Legend').click();
  await expect(page.getByRole('listitem').filter({ hasText: /^Desert$/ })).toBeVisible();
  await expect.poll(() => pixels(page, 64)).not.toEqual(before);

  await page.getByText('Search seeds').click();
  await page.getByRole('button', { name: 'Search', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Search on' })).toBeVisible();
  const found = terrella('find', '--preset', 'planet', '--has', 'town:250', '--count', '5');
  const seeds = found.toString().match(/^\d+/gm) ?? [];
  const matches = page.getByRole('list', { name: 'Matching seeds' }).getByRole('button');
  await expect(matches).toHaveText(seeds.map((seed) => new RegExp(`^Seed ${seed} `)));
  await matches.last().click();
  await expect(page.getByLabel('Seed', { exact: true })).toHaveValue(seeds[4] ?? '');
});

test('a link opens as a project of its own, and a broken one costs nothing', async ({ page }) => {
  const name = '<img src=x onerror=alert(1)>';
  const seed = page.getByLabel('Seed', { exact: true });
  await page.goto('./#seed=mine&name=Mine&at=0,0,1');
  await expect(seed).toHaveValue('mine');

  const link = new URLSearchParams({
    seed: 'yours & theirs',
    preset: 'continent',
    name,
    at: '-300,4000,0.5',
    layer: 'height',
    'set.water.level': '40',
  });
  await page.goto(`./#${link.toString()}`);
  await expect(page.getByRole('button', { name })).toBeVisible();
  await expect(page).not.toHaveURL(/#/);
  await page.getByRole('button', { name: 'Share' }).click();
  const shared = new URL(await page.getByLabel('Link', { exact: true }).inputValue());
  expect([...new URLSearchParams(shared.hash.slice(1))]).toEqual([...link]);
  await page.keyboard.press('Escape');

  for (const [broken, reason] of Object.entries({
    'seed=1&preset=moon': /moon/,
    'seed=1&set.no.such=1': /no\.such/,
    'seed=1&set.water.level=9999': /water\.level/,
    [`seed=${'1'.repeat(100_000)}`]: /over 16,384 characters/,
  })) {
    await page.goto(`./#${broken}`);
    await expect(page.getByRole('alert')).toHaveText(/^This link cannot be opened/);
    await expect(page.getByRole('alert')).toHaveText(reason);
    await page.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click();
  }

  await page.reload();
  await expect(seed).toHaveValue('yours & theirs');
  await page.getByRole('button', { name }).click();
  await page.getByRole('button', { name: 'All projects' }).click();
  const projects = page.getByRole('dialog').getByRole('listitem');
  await expect(projects).toHaveCount(2);
  await projects.getByRole('button', { name: /^Mine/ }).click();
  await expect(seed).toHaveValue('mine');
});
