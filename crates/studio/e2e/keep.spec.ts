import type { Locator, Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { drop, expect, terrella, test } from './harness';
import {
  button,
  choose,
  enter,
  projectMenu,
  savedFolder,
  textOf,
  writeFolder,
  type Folder,
} from './projects';

// A small map of the lightest preset leaves the processor to the test.
test.use({ viewport: { width: 860, height: 560 } });

function seed(page: Page): Locator {
  return page.getByLabel('Seed', { exact: true });
}

async function start(page: Page): Promise<void> {
  await page.goto('./#seed=first&name=Isle&preset=classic&at=0,0,0.25');
  await expect(seed(page)).toHaveValue('first');
}

async function projectNames(page: Page): Promise<string[]> {
  await choose(page, 'All projects');
  const names = await page.getByRole('dialog').locator('strong').allTextContents();
  await page.keyboard.press('Escape');
  return names.sort();
}

test('keeps edits whose writes were still waiting when the page went', async ({ page }) => {
  await start(page);
  await enter(page, 'Seed', 'stored');
  await expect(page.locator('.save-status.saved')).toBeAttached();
  // A transaction that never ends holds up all later ones, as a slow disk would.
  await page.evaluate(async () => {
    const opening = indexedDB.open('terrella-studio');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const projects = opening.result.transaction('projects', 'readwrite').objectStore('projects');
    const keepBusy = (): void => {
      projects.count().onsuccess = keepBusy;
    };
    keepBusy();
  });
  await enter(page, 'Seed', 'under way');
  await enter(page, 'Seed', 'held back');
  await page.reload();
  await expect(seed(page)).toHaveValue('held back');
  expect(await projectNames(page)).toEqual(['Isle']);
});

test('undoes by button and key, survives a reload and a closed tab, and keeps several projects', async ({
  page,
  context,
}) => {
  await start(page);
  await enter(page, 'Seed', 'second');
  await choose(page, 'Rename');
  await enter(page, 'Name', '<b>Mine</b>');
  await button(page, 'Undo rename the project').click();
  await expect(projectMenu(page)).toHaveText('Isle');
  await page.keyboard.press('Control+z');
  await expect(seed(page)).toHaveValue('first');
  await expect(button(page, 'Nothing to undo')).toBeDisabled();
  await button(page, 'Redo change the seed').click();
  await page.keyboard.press('Control+Shift+z');
  await expect(projectMenu(page)).toHaveText('<b>Mine</b>');

  await enter(page, 'Seed', 'just before a reload');
  await page.reload();
  await expect(seed(page)).toHaveValue('just before a reload');
  const next = await context.newPage();
  await enter(page, 'Seed', 'just before the end');
  await page.close();
  await next.goto('./');
  await expect(seed(next)).toHaveValue('just before the end');

  await choose(next, 'Duplicate');
  await expect(projectMenu(next)).toHaveText('<b>Mine</b> copy');
  await enter(next, 'Seed', 'the copy’s');
  await choose(next, 'New project');
  await next.getByRole('radio', { name: /^patchwork/ }).check();
  await button(next, 'Create').click();
  await expect(projectMenu(next)).toHaveText('New world');
  expect(textOf((await savedFolder(next))['blueprint.toml'])).toContain('kind = "regions"');

  await choose(next, 'All projects');
  const rows = next.getByRole('dialog').getByRole('listitem');
  await button(next, 'Delete New world').click();
  // The key that opened the question does not also answer it.
  await next.keyboard.press('Enter');
  await expect(rows).toHaveCount(3);
  await button(next, 'Delete New world').click();
  await button(next, 'Delete it').click();
  await expect(rows).toHaveCount(2);
  await expect(seed(next)).toHaveValue('the copy’s');
  await rows.getByRole('button', { name: /seed just before the end/ }).click();
  await expect(projectMenu(next)).toHaveText('<b>Mine</b>');
});

test('two tabs follow each other, and keep both versions if one has missed a change', async ({
  page,
  context,
}) => {
  await start(page);
  const other = await context.newPage();
  await other.goto('./');
  await expect(seed(other)).toHaveValue('first');
  await enter(other, 'Seed', 'from the other');
  await expect(seed(page)).toHaveValue('from the other');
  await expect(button(page, 'Undo the changes from another tab')).toBeEnabled();

  // From here on, the first tab hears nothing, as if it had been asleep.
  await other.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await enter(other, 'Seed', 'unheard');
  await other.reload();
  await expect(seed(other)).toHaveValue('unheard');
  await enter(page, 'Seed', 'stale');
  await expect(page.getByText('your work here goes on as “Isle copy”')).toBeVisible();
  await Promise.all([page.reload(), other.reload()]);
  await expect(seed(page)).toHaveValue('stale');
  await expect(seed(other)).toHaveValue('unheard');

  await choose(page, 'All projects');
  await button(page, 'Delete Isle').click();
  await button(page, 'Delete it').click();
  await expect(other.getByText('“Isle” was deleted in another tab')).toBeVisible();
  await enter(other, 'Seed', 'rescued');
  await expect.poll(() => projectNames(other)).toEqual(['Isle copy', 'Isle copy 2']);
});

/** A folder from the command line, with a comment, a column and a file of the designer's own. */
function designersFolder(): Folder {
  terrella('blueprint', 'new', 'plain', '--preset', 'classic');
  const root = test.info().outputPath('plain');
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  const folder: Folder = Object.fromEntries(
    paths.map((path) => [relative(root, path), new Uint8Array(readFileSync(path))]),
  );
  const rows = textOf(folder['biomes.csv']).trimEnd().split(/\r?\n/);
  return {
    ...folder,
    'blueprint.toml': strToU8(
      `# Ask Ana before changing this.\n${textOf(folder['blueprint.toml'])}`,
    ),
    'biomes.csv': strToU8(
      rows.map((row, at) => `${row},${at ? `tune${at}.ogg` : 'music'}\r\n`).join(''),
    ),
    'art/sketch.kra': Uint8Array.of(0, 255, 13, 10),
  };
}

test('opens folders and zips, saves them whole, and refuses wrong ones at no cost', async ({
  page,
}) => {
  const folder = designersFolder();
  await start(page);
  const packed = Object.entries(folder).map(
    ([path, bytes]) => [`From Ana\\${path.replace('/', '\\')}`, bytes] as const,
  );
  await drop(page, {
    'mail.zip': zipSync({
      ...Object.fromEntries(packed),
      '__MACOSX/._blueprint.toml': strToU8('?'),
    }),
  });
  await expect(projectMenu(page)).toHaveText('From Ana');

  await button(page, 'Paint').click();
  await page.getByRole('radio', { name: 'Pin' }).check();
  await page.getByRole('application').click();
  await expect(button(page, 'Undo place a pin')).toBeEnabled();
  const {
    'blueprint.toml': settings,
    'terrella-studio.json': studio,
    ...rest
  } = await savedFolder(page);
  expect({
    ...rest,
    'blueprint.toml': settings?.slice(0, folder['blueprint.toml']?.length),
  }).toEqual(folder);
  expect(textOf(settings)).toContain('\n[[pin]]\n');
  expect(JSON.parse(textOf(studio))).toEqual({ seed: 'first' });

  const bomb = zipSync({ 'blueprint.toml': strToU8('') });
  const view = new DataView(bomb.buffer);
  view.setUint32(view.getUint32(bomb.length - 6, true) + 24, 2 ** 31, true);
  for (const [name, bytes, cause] of [
    ['bomb.zip', bomb, 'more than 256 MiB'],
    ['photos.zip', zipSync({ 'cat.jpg': strToU8('?') }), 'no blueprint.toml'],
    ['text.zip', strToU8('hello'), 'not a zip file'],
  ] as const) {
    await page
      .getByLabel('Zip to open')
      .setInputFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });
    await expect(
      page.getByRole('alert').filter({ hasText: `“${name}” was not opened` }),
    ).toContainText(cause);
  }
  await expect(button(page, 'Undo place a pin')).toBeEnabled();

  writeFolder('picked', { ...folder, 'terrella-studio.json': strToU8('{"seed": "kept"}') });
  await page.getByLabel('Folder to open').setInputFiles(test.info().outputPath('picked'));
  await expect(projectMenu(page)).toHaveText('picked');

  // No test can work the system's folder picker, so it answers with a folder of the browser's own.
  await page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    window.showDirectoryPicker = () => Promise.resolve(root);
  });
  const pickedFiles = (): Promise<Record<string, number[]>> =>
    page.evaluate(async () => {
      const files: Record<string, number[]> = {};
      const walk = async (folder: FileSystemDirectoryHandle, above: string): Promise<void> => {
        for await (const [name, entry] of folder.entries()) {
          if (entry.kind === 'directory') await walk(entry, `${above}${name}/`);
          else
            files[above + name] = [...new Uint8Array(await (await entry.getFile()).arrayBuffer())];
        }
      };
      await walk(await navigator.storage.getDirectory(), '');
      return files;
    });
  const asNumbers = (files: Folder): Record<string, number[]> =>
    Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, [...bytes]]));
  await choose(page, 'Save to a folder');
  await expect(page.getByText('Saved to the folder')).toBeVisible();
  const saved = await savedFolder(page);
  expect(saved).toMatchObject(folder);
  expect(JSON.parse(textOf(saved['terrella-studio.json']))).toEqual({ seed: 'kept' });
  expect(await pickedFiles()).toEqual(asNumbers(saved));

  await page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    for (const name of ['biomes.xlsx', 'diary.txt'])
      await root.getFileHandle(name, { create: true });
  });
  await page.getByRole('application').click({ position: { x: 200, y: 120 } });
  await choose(page, 'Save to a folder');
  await expect(page.getByRole('dialog')).toContainText(
    'This replaces blueprint.toml. It deletes biomes.xlsx.',
  );
  await button(page, 'Save over it').click();
  const expected = { ...asNumbers(await savedFolder(page)), 'diary.txt': [] };
  await expect.poll(() => pickedFiles().catch(() => undefined)).toEqual(expected);
});

test('says when the storage is full, and saves once there is room', async ({
  page,
  context,
  baseURL,
}) => {
  const browser = await context.newCDPSession(page);
  const origin = new URL(baseURL ?? '').origin;
  await browser.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await start(page);
  await expect(page.getByRole('alert')).toContainText('The browser’s storage is full');
  await enter(page, 'Seed', 'in memory');
  await choose(page, 'New project');
  await button(page, 'Create').click();
  await expect(page.getByRole('dialog')).toContainText('Leave without saving?');
  await button(page, 'Cancel').click();

  await browser.send('Storage.overrideQuotaForOrigin', { origin });
  await button(page, 'Try again').click();
  await expect(page.getByText('Saved in this browser')).toBeVisible();
  await page.reload();
  await expect(seed(page)).toHaveValue('in memory');
});

test('says when the storage is refused, and still works', async ({ page }) => {
  // This is what a browser does that is set to keep no site's data.
  await page.addInitScript(() => {
    const refuse = (): never => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    IDBFactory.prototype.open = refuse;
    Object.defineProperty(window, 'sessionStorage', { get: refuse });
    Object.defineProperty(window, 'localStorage', { get: refuse });
  });
  await start(page);
  await expect(page.getByRole('alert')).toContainText('does not let this page store anything');
  await enter(page, 'Seed', 'in memory');
  expect(textOf((await savedFolder(page))['terrella-studio.json'])).toContain('in memory');
});
