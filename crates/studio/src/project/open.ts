import { messageOf, say } from '../ui';
import { readFolder, type Entry } from './folder';
import { FIRST_SEED, openAsNew, project } from './store';

/** Opens a picked or dropped folder as a new project. */
export function openFolder(files: readonly { path: string; file: File }[]): Promise<void> {
  const entries = files.map(({ path, file }) => ({
    path,
    size: file.size,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  }));
  return open('The folder', 'My world', () => Promise.resolve(entries));
}

/** Opens a zip as a new project. */
export function openZip(zip: File): Promise<void> {
  const entries = async (): Promise<Entry[]> => (await import('./zip')).zipEntries(zip);
  return open(`“${zip.name}”`, zip.name.replace(/(.)\.zip$/i, '$1'), entries);
}

async function open(
  what: string,
  otherName: string,
  entries: () => Promise<Entry[]>,
): Promise<void> {
  const { name, seed, files, leftOut } = await entries()
    .then(readFolder)
    .catch((error: unknown) => {
      throw new Error(`${what} was not opened. ${messageOf(error)}`);
    });
  await openAsNew({
    name: name ?? otherName,
    seed: seed ?? project.peek()?.seed ?? FIRST_SEED,
    files,
  });
  const opened = project.peek();
  if (opened?.files !== files) return;
  const [first] = leftOut;
  const more = leftOut.length > 1 ? ` and ${String(leftOut.length - 1)} more` : '';
  const note =
    first === undefined
      ? ''
      : ` “${first}”${more} lay outside the blueprint’s folder, and stayed out.`;
  say(`Opened “${opened.name}” as a new project.${note}`);
}
