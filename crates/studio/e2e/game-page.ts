// A bare page that imports the package's entry for games without a bundler.
import type { Page } from '@playwright/test';
import { join } from 'node:path';
import { ROOT } from './harness';

export type Game = typeof import('terrella/design');

/** Opens the page, beside which `game.js` lies, and gives that script's address. */
export async function openGamePage(page: Page): Promise<string> {
  await page.context().route('**/game/*', (route) => {
    const name = route.request().url().split('/').at(-1);
    return name
      ? route.fulfill({ path: join(ROOT, 'crates/wasm/package/dist', name) })
      : route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' });
  });
  await page.goto('./game/');
  return `${page.url()}game.js`;
}
