import type { Page } from '@playwright/test';
import axe from 'axe-core';
import { expect, test } from './harness';
import { openLink } from './steps';

async function violations(page: Page): Promise<string[]> {
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run(),
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test.use({ hasTouch: true, deviceScaleFactor: 2 });

test('every panel opens by key, passes axe, and fits a tablet both ways', async ({ page }) => {
  await page.setViewportSize({ width: 1180, height: 820 });
  await openLink(page, 'seed=7&at=222,-404,0.25');
  await page.evaluate(axe.source);

  for (const [key, name] of [
    ['2', 'Tune'],
    ['3', 'Paint'],
    ['4', 'Take away'],
    ['1', 'Explore'],
  ] as const) {
    await page.keyboard.press(key);
    const panel = page.getByRole('complementary', { name });
    await expect(panel.locator('.section').first()).toBeVisible();
    expect.soft(await violations(page), name).toEqual([]);
    for (const size of [
      { width: 820, height: 1180 },
      { width: 1180, height: 820 },
    ]) {
      await page.setViewportSize(size);
      await expect(panel).toBeInViewport({ ratio: 1 });
      const overflow = await panel
        .locator('.panel-body')
        .evaluate((body) => body.scrollWidth - body.clientWidth);
      expect.soft(overflow, name).toBe(0);
    }
  }

  // On a dense screen too, the land and its names lie exactly on each other.
  const frame = await page.getByRole('application').boundingBox();
  const canvases = page.getByRole('application').locator('canvas');
  await expect
    .poll(async () => Promise.all((await canvases.all()).map((canvas) => canvas.boundingBox())))
    .toEqual([frame, frame]);

  // A finger asks what lies under it.
  await page.getByRole('application').tap({ position: { x: 100, y: 100 } });
  await expect(page.getByRole('region', { name: 'Under the pointer' })).toContainText(
    /x, z1\d\d, -4\d\d/,
  );

  await page.keyboard.press('Shift+?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Undo');
  expect(await violations(page)).toEqual([]);
});
