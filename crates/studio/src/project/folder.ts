// Finds the blueprint among the files of a folder or a zip, and lays a project out as a folder again.

import type { Content, Files } from './content';

export const MAX_FILES = 5000;
export const MAX_BYTES = 256 << 20;

export const SETTINGS_FILE = 'blueprint.toml';
/** A blueprint has no seed, so a saved project keeps it in this file, which the command line ignores. */
export const STUDIO_FILE = 'terrella-studio.json';

/** A file that has not been read yet. `read` gives at most `size` bytes. */
export interface Entry {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

export interface Folder {
  name: string | undefined;
  seed: string | undefined;
  files: Files;
  /** The files that lay outside the blueprint's folder. */
  leftOut: string[];
}

/** What operating systems and version control leave in a folder. */
const LITTER = /^(__MACOSX|\.git|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini)$/i;

export function isSettingsFile(path: string): boolean {
  return partsOf(path).at(-1)?.toLowerCase() === SETTINGS_FILE;
}

function partsOf(path: string): string[] {
  // macOS takes the accents of a file's name apart, and text editors do not.
  return path
    .normalize()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.');
}

/** Reads nothing until it is clear that the blueprint is there and within the limits. */
export async function readFolder(entries: readonly Entry[]): Promise<Folder> {
  const all = entries
    .map((entry) => ({ entry, parts: partsOf(entry.path) }))
    .filter(({ parts }) => parts.length > 0 && !parts.some((part) => LITTER.test(part)));
  const escaping = all.find(({ parts }) => parts.includes('..'));
  if (escaping) throw new Error(`The path “${escaping.entry.path}” leads out of its folder.`);

  const root = findRoot(all.map(({ parts }) => parts));
  const isInside = (parts: string[]): boolean => root.every((part, depth) => parts[depth] === part);
  const inside = all.filter(({ parts }) => isInside(parts));
  checkSize(inside.map(({ entry }) => entry));

  const files = new Map<string, Uint8Array>();
  for (const { entry, parts } of inside) {
    const path = parts.slice(root.length).join('/');
    const key = path.toLowerCase() === SETTINGS_FILE ? SETTINGS_FILE : path;
    if (files.has(key)) throw new Error(`There are two files called “${path}”.`);
    files.set(key, await entry.read());
  }
  const seed = seedIn(files.get(STUDIO_FILE));
  if (seed !== undefined) files.delete(STUDIO_FILE);
  const leftOut = all.filter(({ parts }) => !isInside(parts)).map(({ parts }) => parts.join('/'));
  return { name: root.at(-1), seed, files, leftOut };
}

/** The folder of the topmost blueprint. Deeper ones, such as a designer's backups, are files like any other. */
function findRoot(paths: string[][]): string[] {
  const roots = paths
    .filter((parts) => parts.at(-1)?.toLowerCase() === SETTINGS_FILE)
    .map((parts) => parts.slice(0, -1))
    .sort((one, other) => one.length - other.length);
  const [first, second] = roots;
  if (!first)
    throw new Error(`There is no ${SETTINGS_FILE} in it, so it is not a blueprint folder.`);
  if (second?.length === first.length) {
    throw new Error(
      `It holds more than one blueprint, such as “${first.join('/')}” and “${second.join('/')}”. Open one at a time.`,
    );
  }
  return first;
}

function checkSize(entries: Entry[]): void {
  if (entries.length > MAX_FILES) {
    throw new Error(
      `It holds more than ${MAX_FILES.toLocaleString('en')} files, which is the most for a project.`,
    );
  }
  if (entries.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    const largest = entries.reduce((one, other) => (other.size > one.size ? other : one));
    throw new Error(
      `Its files take more than ${String(MAX_BYTES >> 20)} MiB, which is the most for a project. ` +
        `The largest is “${largest.path}”.`,
    );
  }
}

function seedIn(bytes: Uint8Array | undefined): string | undefined {
  try {
    const { seed } = JSON.parse(new TextDecoder().decode(bytes)) as { seed?: unknown };
    if (Number.isSafeInteger(seed)) return String(seed);
    return typeof seed === 'string' && seed.trim() !== '' ? seed : undefined;
  } catch {
    return undefined;
  }
}

/** The files to save: the blueprint's, untouched, and the seed. */
export function filesToSave({ seed, files }: Content): Files {
  return new Map(files).set(
    STUDIO_FILE,
    new TextEncoder().encode(`${JSON.stringify({ seed }, null, 2)}\n`),
  );
}

/** A name that every operating system takes for a file or a folder. */
export function fileNameOf(name: string, otherwise: string): string {
  const plain = name
    .replace(/[\p{Cc}<>:"/\\|?*]+/gu, '-')
    .slice(0, 60)
    .toWellFormed()
    .replace(/^[-. ]+|[-. ]+$/g, '');
  return plain === '' || /^(con|prn|aux|nul|com\d|lpt\d|__MACOSX)$/i.test(plain)
    ? otherwise
    : plain;
}
