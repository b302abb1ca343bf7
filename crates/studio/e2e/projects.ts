// What a designer does to a project in several tests.
import type { Locator, Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { downloadOf, test } from './harness';

export type Folder = Record<string, Uint8Array>;

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole('button', { name, exact: true });
}

export function projectMenu(page: Page): Locator {
  return page.getByRole('group', { name: 'Project' }).getByRole('button').first();
}

export async function choose(page: Page, item: string): Promise<void> {
  await projectMenu(page).click();
  await page.locator('.menu').getByRole('button', { name: item }).click();
}

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

/** The files of the project's zip, without its top folder. */
export async function savedFolder(page: Page): Promise<Folder> {
  const { bytes } = await downloadOf(page, () => choose(page, 'Save as zip'));
  const entries = Object.entries(unzipSync(new Uint8Array(bytes)));
  return Object.fromEntries(entries.map(([path, file]) => [path.replace(/^[^/]+\//, ''), file]));
}

/** Writes a folder where the command line will run. */
export function writeFolder(name: string, folder: Folder): void {
  for (const [path, bytes] of Object.entries(folder)) {
    const file = test.info().outputPath(name, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
  }
}

export function textOf(bytes: Uint8Array | undefined): string {
  return Buffer.from(bytes ?? []).toString();
}
