import type { Page } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { drop, expect, terrella, test } from './harness';
import { enter } from './projects';
import { drag, openPanel, settled } from './steps';

// Without a GPU, each pixel costs.
test.use({ viewport: { width: 800, height: 420 } });

/** The middle of the view, clear of its buttons and without messages. */
async function picture(page: Page): Promise<Buffer> {
  await settled(page, '3D view');
  return page.screenshot({
    clip: { x: 520, y: 160, width: 190, height: 150 },
    style: '.messages { visibility: hidden }',
  });
}

/** Does something, and waits until the view shows something else. */
async function changes(page: Page, act: () => Promise<unknown>): Promise<void> {
  const before = await picture(page);
  await act();
  await expect.poll(async () => (await picture(page)).equals(before)).toBe(false);
}

test('follows the mouse, the keys, the seed and a dropped save', async ({ page }) => {
  await page.goto('./#seed=7&preset=continent&at=0,0,0.1');
  await settled(page);
  await page.getByRole('button', { name: '3D' }).click();

  // The save has this very world, so only its edits can change the picture.
  terrella('save', 'new', 'player.sav', '--seed=7', '--preset=continent');
  const read = (): Buffer => readFileSync(test.info().outputPath('player.sav'));
  const back = page.getByRole('button', { name: 'Back to my world' });
  const tower = Array.from({ length: 63 * 16 }, (_, at) => [at & 3, (at >> 4) + 1, (at >> 2) & 3]);
  const rows = tower.map((place) => `${place.join()},planks\n`);
  writeFileSync(test.info().outputPath('edits.csv'), `x,y,z,block\n${rows.join('')}`);
  terrella('save', 'edit', 'player.sav', 'edits.csv');
  await changes(page, async () => {
    await drop(page, { 'player.sav': read() });
    await expect(back).toBeVisible();
  });
  await back.click();

  await openPanel(page, 'Explore');
  await changes(page, () => enter(page, 'Seed', '8'));
  await changes(page, () =>
    drag(page, [
      [0, 0],
      [60, 10],
    ]),
  );
  await changes(page, () => page.keyboard.press('+'));
  await changes(page, () => page.keyboard.press('ArrowLeft'));
});
