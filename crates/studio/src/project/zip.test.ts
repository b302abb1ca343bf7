import { strToU8, unzipSync, zipSync, type Zippable } from 'fflate';
import { expect, test } from 'vitest';
import { fileNameOf, filesToSave, MAX_BYTES, MAX_FILES, readFolder, type Folder } from './folder';
import { zipEntries, zipOf } from './zip';

const TOML = strToU8('# mine\r\nedition = 2\r\n');
const HUT = strToU8('layer\n#\n');
const CLEAN = new Map([
  ['blueprint.toml', TOML],
  ['models/hütte.txt', HUT],
]);

/** Where a field lies in a file's own header, and in its line of the zip's index. */
const FIELDS = { flags: [6, 8], crc: [14, 16], size: [22, 24] } as const;

/** Rewrites a field of every entry. */
function patched(
  zip: Uint8Array,
  field: keyof typeof FIELDS,
  change: (old: number) => number,
): Uint8Array {
  const view = new DataView(zip.buffer);
  for (let at = 0; at + 30 < zip.length; at++) {
    const offset = FIELDS[field][[0x04034b50, 0x02014b50].indexOf(view.getUint32(at, true))];
    if (offset) view.setUint32(at + offset, change(view.getUint32(at + offset, true)), true);
  }
  return zip;
}

async function open(zip: Uint8Array | Zippable): Promise<Folder> {
  const bytes = zip instanceof Uint8Array ? zip : zipSync(zip);
  return readFolder(await zipEntries(new Blob([bytes as Uint8Array<ArrayBuffer>])));
}

test.each<[string, Zippable, string | undefined]>([
  ['no top folder', Object.fromEntries(CLEAN), undefined],
  ['a top folder', { isle: { 'blueprint.toml': TOML, models: { 'hütte.txt': HUT } } }, 'isle'],
  [
    'backslashes',
    {
      'a\\isle\\blueprint.toml': TOML,
      'a\\isle\\models\\': new Uint8Array(),
      'a\\isle\\models\\hütte.txt': HUT,
    },
    'isle',
  ],
  ['dots and capitals', { './Blueprint.TOML': TOML, './models/hütte.txt': HUT }, undefined],
  [
    'what macOS adds',
    {
      '__MACOSX/isle/._blueprint.toml': HUT,
      'isle/.DS_Store': HUT,
      'isle/blueprint.toml': TOML,
      ['isle/models/hütte.txt'.normalize('NFD')]: HUT,
    },
    'isle',
  ],
])('a zip with %s opens like a clean one', async (_, zip, name) => {
  expect(await open(zip)).toEqual({ name, seed: undefined, files: CLEAN, leftOut: [] });
});

test('names in UTF-8 are understood without the flag that says so', async () => {
  const zip = patched(zipSync(Object.fromEntries(CLEAN)), 'flags', (flags) => flags & ~0x800);
  expect((await open(zip)).files).toEqual(CLEAN);
});

test('a backup within the folder is kept, and what lies outside it is named', async () => {
  const folder = await open({
    'read me.txt': HUT,
    isle: { 'blueprint.toml': TOML, 'old/blueprint.toml': HUT },
  });
  expect([...folder.files.keys()]).toEqual(['blueprint.toml', 'old/blueprint.toml']);
  expect(folder.leftOut).toEqual(['read me.txt']);
});

test('a saved zip has every byte, and opens with its seed', async () => {
  const blob = await zipOf('isle', filesToSave({ name: '', seed: 'a "seed"', files: CLEAN }));
  const bytes = new Uint8Array(await blob.arrayBuffer());
  expect(unzipSync(bytes)).toMatchObject({
    'isle/blueprint.toml': TOML,
    'isle/models/hütte.txt': HUT,
  });
  expect(await open(bytes)).toEqual({ name: 'isle', seed: 'a "seed"', files: CLEAN, leftOut: [] });
});

const plain = (): Uint8Array => zipSync({ 'blueprint.toml': new Uint8Array(1 << 20) });
const crowded = Object.fromEntries(
  Array.from({ length: MAX_FILES }, (_, at) => [`${at}.txt`, [HUT, { level: 0 }]]),
) as Zippable;

test.each<[string, Uint8Array | Zippable, RegExp]>([
  ['no zip', TOML, /not a zip file/],
  ['half a zip', plain().slice(0, 500), /not a zip file/],
  ['no blueprint', { 'photo.jpg': HUT }, /no blueprint\.toml/],
  ['two blueprints', { 'a/blueprint.toml': TOML, 'b/blueprint.toml': TOML }, /“a” and “b”/],
  [
    'one file twice',
    { 'blueprint.toml': TOML, 'a/b': HUT, 'a\\b': HUT },
    /two files called “a\/b”/,
  ],
  ['a way out', { 'blueprint.toml': TOML, '../x': HUT }, /leads out/],
  ['a wrong checksum', patched(plain(), 'crc', (crc) => crc ^ 1), /damaged/],
  ['a password', patched(plain(), 'flags', (flags) => flags | 1), /password/],
  ['a bomb', patched(plain(), 'size', () => MAX_BYTES + 1), /more than 256 MiB/],
  ['a bomb that says it is small', patched(plain(), 'size', () => 10), /damaged/],
  ['too many files', { ...crowded, 'blueprint.toml': TOML }, /more than 5,000 files/],
])(
  '%s is refused',
  async (_, zip, message) => {
    await expect(open(zip)).rejects.toThrow(message);
  },
  60_000,
);

test('any name gives a name for a file', () => {
  const names = ['Île d’Or', '../a:b?', '...', 'CON', '.git'];
  expect(names.map((name) => fileNameOf(name, 'world'))).toEqual([
    'Île d’Or',
    'a-b',
    'world',
    'world',
    'git',
  ]);
});
