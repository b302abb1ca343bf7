import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { downloadOf, drop, expect, ROOT, terrella, test } from './harness';
import { button, enter, savedFolder, textOf, writeFolder } from './projects';
import { drag, openLink } from './steps';

// A small map is sharp sooner.
test.use({ viewport: { width: 800, height: 560 }, hasTouch: true });

type Offset = [right: number, down: number];

async function start(page: Page, link = 'seed=7&at=0,0,1'): Promise<void> {
  await openLink(page, link);
  await button(page, 'Paint').click();
  await expect(page.getByRole('radio', { name: 'Raise' })).toBeChecked();
}

async function pick(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.getByRole('radio', { name, exact: true }).first().check();
}

/** The place on the screen that lies so many pixels from the middle of the map. */
async function spot(page: Page, [right, down]: Offset): Promise<{ x: number; y: number }> {
  const box = await page.getByRole('application').boundingBox();
  if (!box) throw new Error('The map is not shown.');
  return { x: box.x + box.width / 2 + right, y: box.y + box.height / 2 + down };
}

/** A hash of the terrain's picture once it is sharp, without the marks over it. */
function terrain(page: Page): Promise<number | undefined> {
  return page.locator('canvas.terrain').evaluate(async (canvas: HTMLCanvasElement) => {
    // The last tiles are drawn a frame after the map has come to rest.
    for (let frame = 0; frame < 3; frame++) {
      await new Promise((resolve) => requestAnimationFrame(resolve));
      if (canvas.closest('[aria-busy=true]')) return undefined;
    }
    const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels?.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, 0);
  });
}

async function terrainOtherThan(page: Page, old?: number): Promise<number | undefined> {
  let seen: number | undefined;
  await expect
    .poll(async () => (seen = await terrain(page)) !== undefined && seen !== old, {
      intervals: [30],
    })
    .toBe(true);
  return seen;
}

async function settings(page: Page): Promise<string> {
  return textOf((await savedFolder(page))['blueprint.toml']);
}

test('each tool changes the world in one step, and undo takes each back', async ({ page }) => {
  await start(page, 'seed=7&at=0,0,0.5');
  const original = await savedFolder(page);
  const stroke = (): Promise<void> =>
    drag(page, [
      [-60, -20],
      [0, 10],
      [60, 0],
    ]);
  const steps: [label: string, choices: string[], act: () => Promise<void>][] = [
    ['raise the land', [], stroke],
    ['smooth the land', ['Smooth'], stroke],
    ['flatten the land', ['Flatten'], stroke],
    ['erase painted height', ['Erase'], () => drag(page, [[60, 0]])],
    ['lower the land', ['Lower'], () => drag(page, [[100, 70]])],
    ['make the land colder', ['Temperature', 'Colder'], stroke],
    [
      'make the land drier',
      ['Moisture', 'Drier'],
      () =>
        drag(page, [
          [-100, 70],
          [0, 70],
        ]),
    ],
    ['paint a biome', ['Biome', 'Badlands'], () => drag(page, [[-90, -90]])],
    [
      'draw a river',
      ['River'],
      () =>
        drag(page, [
          [-120, -100],
          [-90, 0],
          [-120, 100],
        ]),
    ],
    [
      'draw a road',
      ['Road'],
      () =>
        drag(page, [
          [-140, 60],
          [0, 80],
          [60, 40],
        ]),
    ],
    ['place a pin', ['Pin'], () => drag(page, [[80, -80]])],
  ];
  const pictures = [await terrainOtherThan(page)];
  for (const [label, choices, act] of steps) {
    await pick(page, ...choices);
    if (choices.length === 2 && choices[0] !== 'Biome') await page.getByRole('switch').uncheck();
    await expect.poll(() => terrain(page), { intervals: [30] }).toBe(pictures.at(-1));
    await act();
    await expect(button(page, `Undo ${label}`)).toBeEnabled();
    pictures.push(await terrainOtherThan(page, pictures.at(-1)));
  }

  // The command line makes the same world of the saved folder.
  writeFolder('painted', await savedFolder(page));
  const world = ['--seed', '7', '--blueprint', 'painted'];
  expect(
    terrella('map', ...world, '--origin=-45,-45', '--size', '1x1', '--format', 'csv').toString(),
  ).toContain('badlands');
  expect(terrella('locate', ...world, 'Town').toString()).toMatch(/^(39|40),-(40|41)/);

  await button(page, 'Take away').click();
  const built = await downloadOf(page, () =>
    page.getByRole('button', { name: 'Download blueprint' }).click(),
  );
  terrella('blueprint', 'build', 'painted', '-o', 'painted.bin');
  expect(built.bytes.equals(readFileSync(test.info().outputPath('painted.bin')))).toBe(true);

  for (const [label] of steps.toReversed()) {
    await button(page, `Undo ${label}`).click();
    pictures.pop();
    await expect.poll(() => terrain(page), { intervals: [30] }).toBe(pictures.at(-1));
  }
  expect(await savedFolder(page)).toEqual(original);
});

test('a stroke may begin on a passing message, whose button still works', async ({ page }) => {
  // Long timers never run, so the message stays however slow the machine is.
  await page.addInitScript(() => {
    const setTimer = window.setTimeout.bind(window);
    Object.assign(window, {
      setTimeout: (run: () => void, ms = 0) => (ms < 5000 ? setTimer(run, ms) : 0),
    });
  });
  await start(page);
  const message = page.getByRole('status').filter({ hasText: 'The link has opened' });
  const box = await message.boundingBox();
  if (!box) throw new Error('The message is not shown.');
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await expect(button(page, 'Undo raise the land')).toBeEnabled();
  await button(page, 'Dismiss').click();
  await expect(message).toBeHidden();
});

test('paints by finger, pen and keyboard, and moves the map with two fingers', async ({
  page,
  context,
}) => {
  await start(page, 'seed=7&preset=continent&at=0,0,0.5');
  const browser = await context.newCDPSession(page);
  const touch = async (
    type: 'touchStart' | 'touchMove' | 'touchEnd',
    ...offsets: Offset[]
  ): Promise<void> => {
    const touchPoints = await Promise.all(
      offsets.map(async (offset, id) => ({ id, ...(await spot(page, offset)) })),
    );
    await browser.send('Input.dispatchTouchEvent', { type, touchPoints });
  };

  // The released presets are of edition 1, which the designer is asked about once.
  for (const answer of ['Cancel', 'Move to edition 2']) {
    await expect(button(page, 'Nothing to undo')).toBeDisabled();
    await touch('touchStart', [-50, 0]);
    await touch('touchMove', [50, 0]);
    await touch('touchEnd');
    await button(page, answer).click();
  }
  await expect(button(page, 'Undo raise the land')).toBeEnabled();

  await pick(page, 'Lower');
  for (const [type, offset] of [
    ['mousePressed', [0, -40]],
    ['mouseMoved', [0, 40]],
    ['mouseReleased', [0, 40]],
  ] as const) {
    const at = await spot(page, [...offset]);
    await browser.send('Input.dispatchMouseEvent', {
      type,
      ...at,
      button: 'left',
      pointerType: 'pen',
      force: 0.4,
    });
  }
  await expect(button(page, 'Undo lower the land')).toBeEnabled();

  await page.keyboard.press('b');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Undo paint a biome')).toBeEnabled();
  await page.keyboard.press('d');
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('region', { name: 'Under the pointer' })).toContainText('64, 0');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Undo draw a road')).toBeEnabled();

  await pick(page, 'Height');
  await touch('touchStart', [-30, 0]);
  await touch('touchStart', [-30, 0], [30, 0]);
  for (const down of [20, 40, 60, 80]) await touch('touchMove', [-30, down], [30, down]);
  await touch('touchEnd');
  await pick(page, 'Pin');
  await page.getByRole('application').press('Enter');
  await expect
    .poll(async () => Number(await page.getByLabel('z (south)').inputValue()))
    .toBeLessThan(-15);
  await button(page, 'Undo place a pin').click();
  await expect(button(page, 'Undo draw a road')).toBeEnabled();
  expect(await settings(page)).toMatch(/edition = 2[^]*\[\[road]]\npoints = \[\[0, 0], \[64, 0]]/);
});

test('pins are dragged, renamed and removed, and files are dropped and placed', async ({
  page,
}) => {
  await start(page);
  await pick(page, 'Pin');
  await drag(page, [[0.5, 0.5]]);
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('Town');
  await drag(page, [
    [0, 0],
    [70, -30],
  ]);
  await expect(page.getByLabel('x (east)')).toHaveValue('70');
  await enter(page, 'Name', '<i>"Keep"');
  await page.getByLabel('Town size').selectOption('capital');
  await drag(page, [[-100, 0]]);
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('Town');
  await enter(page, 'Name', '<I>"keep"');
  await expect(page.getByRole('alert')).toContainText('Could not rename a pin');
  await button(page, 'Remove this pin').click();
  await expect(button(page, 'Undo remove a pin')).toBeEnabled();

  await drop(page, { 'wrong.png': Buffer.from('no picture') });
  await expect(page.getByRole('alert').last()).toContainText(
    '“wrong.png” was not added: cannot be read as a PNG',
  );
  await drop(page, { 'wrong.vox': Buffer.from('no model') });
  await expect(page.getByRole('alert').last()).toContainText('“wrong.vox” was not added');
  for (const dismiss of await button(page, 'Dismiss')
    .all()
    .then((all) => all.reverse()))
    await dismiss.click();
  await expect(button(page, 'Undo remove a pin')).toBeEnabled();

  const png = readFileSync(join(ROOT, 'docs/images/island-height.png'));
  const before = await terrainOtherThan(page);
  await drop(page, { 'isle.png': png });
  await expect(page.getByLabel('x (east)')).toHaveValue('-80');
  await drag(page, [
    [-40, -60],
    [-60, -60],
  ]);
  await expect(page.getByLabel('x (east)')).toHaveValue('-100');
  await enter(page, 'Blocks to a pixel', '2');
  await expect(page.getByLabel('x (east)')).toHaveValue('-180');
  await terrainOtherThan(page, before);

  terrella('blocks', '--preset', 'classic', '--seed', '1', '--size', '8x8', '-o', 'rock.vox');
  await drop(page, { 'rock.vox': readFileSync(test.info().outputPath('rock.vox')) });
  await expect(page.getByLabel('Structure')).toHaveValue('rock.vox');

  const folder = await savedFolder(page);
  expect(folder['paint/isle.png']).toEqual(new Uint8Array(png));
  writeFolder('placed', folder);
  const places = terrella(
    'places',
    '--seed',
    '7',
    '--blueprint',
    'placed',
    '--size',
    '200x200',
  ).toString();
  expect(places).toMatch(/<i>.*Keep/);
  expect(places).toContain('rock');

  await button(page, 'Undo add a model').click();
  for (const label of ['resize a picture', 'move a picture', 'add a height map'])
    await button(page, `Undo ${label}`).click();
  await expect(button(page, 'Undo remove a pin')).toBeEnabled();
  expect(Object.keys(await savedFolder(page)).filter((path) => /isle|rock/.test(path))).toEqual([]);
});
