// What every browser test runs in: the built site on loopback, below a path as on a static host.
// A test fails if the page asks another host for anything, logs an error, or throws.
import { test as base, expect, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { preview } from 'vite';

export { expect };

export const ROOT = resolve(import.meta.dirname, '../../..');
const SITE = process.env.STUDIO_SITE ?? resolve(ROOT, 'target/studio');
const COMMAND = process.env.TERRELLA ?? resolve(ROOT, 'target/debug/terrella');

export const test = base.extend<{ complaints: string[] }, { site: string }>({
  site: [
    // Playwright reads a fixture's needs from this pattern.
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const server = await preview({
        configFile: false,
        base: '/any/path/',
        appType: 'mpa',
        build: { outDir: SITE },
        preview: { host: '127.0.0.1', port: 0 },
      });
      await use(server.resolvedUrls?.local[0] ?? '');
      await server.close();
    },
    { scope: 'worker' },
  ],

  baseURL: ({ site }, use) => use(site),

  /** What has gone wrong so far. A test that means to cause one takes it out of the list. */
  complaints: [
    async ({ context, site }, use) => {
      const complaints: string[] = [];
      context.on('request', (request) => {
        const url = request.url();
        if (!url.startsWith(site) && !/^(blob|data):/.test(url)) complaints.push(`asked ${url}`);
      });
      context.on('console', (message) => {
        if (message.type() === 'error') complaints.push(`logged ${message.text()}`);
      });
      context.on('weberror', (error) => complaints.push(`threw ${String(error.error().stack)}`));
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
});

/** Runs the command line in the test's own folder, and gives what it prints. */
export function terrella(...args: string[]): Buffer {
  return execFileSync(COMMAND, args, { cwd: test.info().outputPath(), maxBuffer: 1 << 28 });
}

/** Keeps the file that `start` makes the page download, in the test's own folder. */
export async function downloadOf(
  page: Page,
  start: () => Promise<unknown>,
): Promise<{ name: string; path: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  const name = download.suggestedFilename();
  const path = test.info().outputPath(name);
  await download.saveAs(path);
  return { name, path, bytes: await readFile(path) };
}

/** Drops files on the middle of the map, as from the desktop. */
export async function drop(page: Page, files: Record<string, Uint8Array>): Promise<void> {
  const encoded = Object.entries(files).map(([name, bytes]) => ({
    name,
    base64: Buffer.from(bytes).toString('base64'),
  }));
  await page.locator('.stage').evaluate((stage, encoded) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of encoded) {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
    }
    const { x, y, width, height } = stage.getBoundingClientRect();
    const [clientX, clientY] = [x + width / 2, y + height / 2];
    const event = { dataTransfer, clientX, clientY, bubbles: true, cancelable: true };
    for (const type of ['dragenter', 'dragover', 'drop']) {
      stage.dispatchEvent(new DragEvent(type, event));
    }
  }, encoded);
}
