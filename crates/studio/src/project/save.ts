import { sourceFiles } from 'terrella/design';
import { confirm, download, messageOf, say } from '../ui';
import { isSameBytes, type Files } from './content';
import { fileNameOf, filesToSave, SETTINGS_FILE } from './folder';
import { project, settled } from './store';

declare global {
  interface Window {
    showDirectoryPicker?: (options: {
      id: string;
      mode: 'readwrite';
    }) => Promise<FileSystemDirectoryHandle>;
  }
}

/** Firefox and Safari let no page write a folder. */
export const canSaveFolder = window.showDirectoryPicker !== undefined;

async function folderToSave(): Promise<{ name: string; files: Files }> {
  await settled();
  const content = project.peek();
  if (!content) throw new Error('No project is open yet.');
  return { name: fileNameOf(content.name, 'world'), files: filesToSave(content) };
}

export async function saveZip(): Promise<void> {
  const [{ name, files }, { zipOf }] = await Promise.all([folderToSave(), import('./zip')]);
  download(`${name}.zip`, await zipOf(name, files));
}

/** Saves into the picked folder if that is empty or a blueprint's, and otherwise into a new one within it. */
export async function saveFolder(): Promise<void> {
  const picked = await window
    .showDirectoryPicker?.({ id: 'blueprint', mode: 'readwrite' })
    .catch(ignoreCancel);
  if (!picked) return;
  const { name, files } = await folderToSave();
  try {
    const names = await namesIn(picked);
    const isOwn = names.length === 0 || names.includes(SETTINGS_FILE);
    const folder = isOwn ? picked : await picked.getDirectoryHandle(name, { create: true });
    if (await writeInto(folder, files)) say(`Saved to the folder “${folder.name}”.`);
  } catch (cause) {
    throw new Error(
      `The folder could not be written. ${messageOf(cause)} You can save a zip instead.`,
      { cause },
    );
  }
}

function ignoreCancel(error: unknown): undefined {
  if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
}

async function namesIn(folder: FileSystemDirectoryHandle): Promise<string[]> {
  const names = [];
  for await (const name of folder.keys()) names.push(name);
  return names;
}

/** Writes the files that differ, and asks first if that replaces any. */
async function writeInto(folder: FileSystemDirectoryHandle, files: Files): Promise<boolean> {
  const [differing, replaced] = [new Map<string, Uint8Array>(), [] as string[]];
  for (const [path, bytes] of files) {
    const old = await fileAt(folder, path, false).then(
      (handle) => handle.getFile(),
      () => undefined,
    );
    if (old?.size === bytes.length && isSameBytes(new Uint8Array(await old.arrayBuffer()), bytes))
      continue;
    differing.set(path, bytes);
    if (old) replaced.push(path);
  }
  const strays = strayTables(await namesIn(folder), files);
  if (replaced.length + strays.length > 0) {
    const text = [
      sentence('This replaces', replaced),
      sentence('It deletes', strays),
      'All other files there stay.',
    ];
    const title = `Save over “${folder.name}”?`;
    if (!(await confirm({ title, text: text.join(''), action: 'Save over it', danger: true })))
      return false;
  }
  for (const [path, bytes] of differing) {
    const stream = await (await fileAt(folder, path, true)).createWritable();
    await stream.write(bytes as Uint8Array<ArrayBuffer>);
    await stream.close();
  }
  for (const name of strays) await folder.removeEntry(name);
  return true;
}

/** The files of a folder that the project lacks and that a build would read, such as a workbook that is now a CSV. */
function strayTables(names: string[], files: Files): string[] {
  const own = new Set([...files.keys()].map((path) => path.toLowerCase()));
  const others = names.filter((name) => !own.has(name.toLowerCase()));
  const read = sourceFiles(
    new Map([...others.map((name) => [name, new Uint8Array()] as const), ...files]),
  );
  return others.filter((name) => read.includes(name));
}

function sentence(start: string, paths: string[]): string {
  const shown =
    paths.length > 6 ? [...paths.slice(0, 5), `${String(paths.length - 5)} more files`] : paths;
  return paths.length === 0 ? '' : `${start} ${new Intl.ListFormat('en-GB').format(shown)}. `;
}

async function fileAt(
  root: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<FileSystemFileHandle> {
  const parts = path.split('/');
  let folder = root;
  for (const part of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(part, { create });
  return folder.getFileHandle(parts.at(-1) ?? path, { create });
}
