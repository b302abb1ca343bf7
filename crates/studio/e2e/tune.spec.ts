// Settings and tables, changed as a designer would, and then read by the command line.
import type { Locator, Page } from '@playwright/test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { downloadOf, drop, expect, terrella, test } from './harness';
import { openLink, openPanel, settled } from './steps';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test.beforeEach(async ({ page }) => {
  await openLink(page, 'seed=7&at=0,0,0.0625');
  await openPanel(page, 'Tune');
});

/** Saves the project as the folder `saved`, and gives the text of its files. */
async function saved(page: Page): Promise<Record<string, string>> {
  await page.getByRole('group', { name: 'Project' }).getByRole('button').first().click();
  const zip = await downloadOf(page, () =>
    page.getByRole('button', { name: 'Save as zip' }).click(),
  );
  const files = Object.entries(unzipSync(zip.bytes)).filter(([path]) => !path.endsWith('/'));
  const root = files.find(([path]) => path.endsWith('blueprint.toml'))?.[0].lastIndexOf('/') ?? -1;
  const texts: Record<string, string> = {};
  for (const [path, bytes] of files) {
    const target = test.info().outputPath('saved', path.slice(root + 1));
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, bytes);
    texts[path.slice(root + 1)] = strFromU8(bytes);
  }
  return texts;
}

async function presetFile(name: string): Promise<string> {
  terrella('blueprint', 'new', 'preset');
  return strFromU8(await readFile(test.info().outputPath('preset', name)));
}

function sharpMaps(page: Page): Promise<number> {
  return page.evaluate(() => performance.getEntriesByName('sharp').length);
}

async function openTable(page: Page, name: string): Promise<void> {
  await page.getByRole('radio', { name: 'Tables' }).check();
  await page.getByRole('button', { name: new RegExp(`^${name}`) }).click();
}

function cell(page: Page, row: number, column: number): Locator {
  return page.locator(`[data-row="${row}"] [tabulator-field="${column}"]`);
}

async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('ControlOrMeta+v');
}

test('the map follows a slider, a drag is one step, and a fault stays at its field', async ({
  page,
}) => {
  await page.getByRole('searchbox', { name: 'Find a setting' }).fill('sea first');
  const slider = page.getByRole('slider', { name: 'Water level' });
  const field = page.getByRole('textbox', { name: 'Water level' });
  await expect(page.getByRole('slider')).toHaveCount(1);
  const level = await field.inputValue();
  await settled(page);

  const box = await slider.boundingBox();
  if (!box) throw new Error('The slider is not shown.');
  const before = await sharpMaps(page);
  await page.mouse.move(box.x + box.width * 0.2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.3, box.y + box.height / 2, { steps: 4 });
  await expect.poll(() => sharpMaps(page)).toBeGreaterThan(before);
  await page.mouse.up();
  await expect(field).not.toHaveValue(level);
  await page.getByRole('button', { name: 'Undo change water level' }).click();
  await expect(field).toHaveValue(level);
  await expect(page.getByRole('button', { name: 'Nothing to undo' })).toBeVisible();

  await settled(page);
  const good = await sharpMaps(page);
  await field.fill('deep');
  await field.press('Enter');
  await expect(field).toHaveAccessibleDescription(
    /Found "deep", expected a whole number from 2 to 255/,
  );
  await settled(page);
  expect(await sharpMaps(page)).toBe(good);
  await openPanel(page, 'Explore');
  await page.getByRole('button', { name: 'Show the fault' }).click();
  await expect(field).toBeFocused();
  await page.getByRole('button', { name: `Reset water level to ${level}` }).click();
  await expect(field).toHaveAttribute('aria-invalid', 'false');

  const ocean = page.getByRole('textbox', { name: 'Landform ocean share' });
  await ocean.fill('0,61');
  await ocean.press('Enter');
  await expect(page.getByRole('slider', { name: 'Landform ocean share' })).toHaveValue('0.61');
  await page.getByRole('button', { name: '1 changed from planet' }).click();
  await expect(page.getByRole('slider')).toHaveCount(1);
  const expected = (await presetFile('blueprint.toml')).replace(
    /ocean_share = \S+/,
    'ocean_share = 0.61',
  );
  expect((await saved(page))['blueprint.toml']).toBe(expected);
});

test('a table takes a paste, own columns and typing, and keeps all else', async ({ page }) => {
  const plain = await presetFile('items.csv');
  const [header = '', ...rows] = plain.trimEnd().replaceAll(',', ';').split('\n');
  const typed = ['Unsere Dinge', header, '# <b>roh</b>', ...rows, ''].join('\r\n');
  await drop(page, { 'Items.csv': strToU8(typed) });
  await expect(cell(page, 3, 0)).toHaveText('# <b>roh</b>');

  const first = rows.length + 4;
  await page.getByRole('button', { name: 'Add a row' }).click();
  await expect(page.getByRole('combobox', { name: `name, row ${first}` })).toBeVisible();
  await paste(page, 'Stack\tName\tprice\r\n16,0\t=gem\t-5\r\n8\tpearl\t7\r\nmany\tshell\t1\r\n');
  await expect(cell(page, first + 2, 1)).toHaveAttribute('aria-invalid', 'true');
  await page.getByRole('button', { name: 'Show the fault' }).click();
  await expect(
    page.getByRole('combobox', { name: `stack, row ${first + 2}` }),
  ).toHaveAccessibleDescription('Found "many", expected a whole number from 1 to 255');
  // These digits would switch panels anywhere else.
  await page.keyboard.type('12');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.type('2\n');
  await expect(cell(page, first + 2, 1)).toHaveAttribute('aria-invalid', 'false');

  await cell(page, first, 0).click();
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('ControlOrMeta+c');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("'=gem\t16,0");
  await cell(page, first + 1, 3).click();
  await page.getByRole('button', { name: 'Remove the row' }).click();
  await expect(cell(page, first + 1, 0)).toHaveText('shell');
  await page.getByRole('button', { name: 'Rename or remove your column' }).click();
  await page.getByRole('radio', { name: 'Whole numbers' }).check();
  await page.getByRole('button', { name: 'Save', exact: true }).click();

  const files = await saved(page);
  const kept = ['Unsere Dinge', `${header};price`, '# <b>roh</b>', ...rows.map((row) => `${row};`)];
  expect(files['Items.csv']).toBeUndefined();
  expect(files['items.csv']).toBe([...kept, "'=gem;16,0;;-5", 'shell;12;;2', ''].join('\r\n'));
  expect(files['blueprint.toml']).toContain('\n[number_columns]\nitems = ["price"]\n');
  expect(String(terrella('blueprint', 'check', 'saved'))).toContain(`items ${rows.length + 2},`);

  await page.getByRole('button', { name: 'Rename or remove your column' }).click();
  await page.getByRole('button', { name: 'Remove the column' }).click();
  await expect(page.getByRole('columnheader', { name: 'price' })).toBeHidden();
  await page.getByRole('button', { name: 'Undo remove a column of items' }).click();
  await expect(cell(page, first, 3)).toHaveText('-5');
});

test('a wrong paste or file costs nothing, and a broken line is mended as text', async ({
  page,
}) => {
  await openTable(page, 'Biomes');
  await cell(page, 2, 0).click();
  await paste(page, 'heath\n'.repeat(129));
  await expect(page.getByText('over the limit of 128 rows')).toBeVisible();
  await drop(page, { 'zones.csv': strToU8('Dear diary') });
  await expect(page.getByText('found no header')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Nothing to undo' })).toBeVisible();

  await openTable(page, 'blueprint.toml');
  await page.getByRole('textbox', { name: 'Text of blueprint.toml' }).press('ControlOrMeta+End');
  await page.keyboard.type('what?');
  await page.getByRole('button', { name: 'Go there' }).click();
  await page.keyboard.type('# mine');
  await expect(page.getByRole('button', { name: 'Go there' })).toBeHidden();
  expect((await saved(page))['blueprint.toml']).toBe(`${await presetFile('blueprint.toml')}# mine`);
});

test('a workbook is edited as CSV only when the designer agrees, and is kept', async ({ page }) => {
  const sheet = [
    ['block', 'hardness'],
    ['stone', '2'],
  ].map((texts, row) =>
    texts
      .map((text, at) => `<c r="${'AB'.charAt(at)}${row + 1}" t="str"><v>${text}</v></c>`)
      .join(''),
  );
  const relation = (kind: string, target: string): Uint8Array =>
    strToU8(
      `<Relationships><Relationship Id="a" Target="${target}" ` +
        `Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${kind}"/></Relationships>`,
    );
  const workbook = zipSync({
    '_rels/.rels': relation('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': relation('worksheet', 'worksheets/a.xml'),
    'xl/workbook.xml': strToU8('<workbook><sheets><sheet name="a" r:id="a"/></sheets></workbook>'),
    'xl/worksheets/a.xml': strToU8(
      `<worksheet><sheetData>${sheet.join('')}</sheetData></worksheet>`,
    ),
  });
  await drop(page, { 'materials.xlsx': workbook });
  for (const [answer, expected] of [
    ['Cancel', '2'],
    ['Go on in CSV', '3'],
  ]) {
    await cell(page, 2, 1).click();
    await page.keyboard.type('3\n');
    await page.getByRole('button', { name: answer }).click();
    await expect(cell(page, 2, 1)).toHaveText(String(expected));
  }
  expect((await saved(page))['materials.csv']).toBe('block,hardness\nstone,3\n');
  const kept = await readFile(test.info().outputPath('saved', 'materials (original).xlsx'));
  expect(kept.equals(workbook)).toBe(true);
  expect(String(terrella('blueprint', 'check', 'saved'))).toContain('is sound');
});
