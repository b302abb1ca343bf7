// What a designer does in several tests.
import type { Page } from '@playwright/test';
import { expect } from './harness';

/** Waits until the map, or the 3D view, shows the project as it stands. */
export function settled(page: Page, name: 'Map' | '3D view' = 'Map'): Promise<void> {
  return expect(page.getByRole('application', { name })).toHaveAttribute('aria-busy', 'false');
}

/** Follows a link, and waits until its project is open. The page shows its panels before that. */
export async function openLink(page: Page, link: string): Promise<void> {
  await page.goto(`./#${link}`);
  await expect(page.getByRole('region', { name: 'Under the pointer' })).toBeVisible();
}

export function openPanel(page: Page, name: string): Promise<void> {
  return page.getByRole('navigation').getByRole('button', { name }).click();
}

/** Drags through points, which are in pixels from the middle of the map. */
export async function drag(
  page: Page,
  points: [number, number][],
  button: 'left' | 'right' = 'left',
): Promise<void> {
  const box = await page.locator('.stage').boundingBox();
  if (!box) throw new Error('The map is not shown.');
  for (const [index, [x, y]] of points.entries()) {
    await page.mouse.move(box.x + box.width / 2 + x, box.y + box.height / 2 + y);
    if (index === 0) await page.mouse.down({ button });
  }
  await page.mouse.up({ button });
}
