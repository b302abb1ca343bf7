import {
  BlobReader,
  BlobWriter,
  configure,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { Files } from './content';
import { MAX_BYTES, MAX_FILES, type Entry } from './folder';

// The browser's own streams unpack a piece at a time, so the page stays free without a worker.
configure({ useWebWorkers: false });

/** A zip from macOS has a second entry for each file, and any zip may list its folders. */
const MAX_ENTRIES = 4 * MAX_FILES;

/** The files in a zip. None is unpacked until it is read. */
export async function zipEntries(zip: Blob): Promise<Entry[]> {
  if (zip.size > 2 * MAX_BYTES) {
    throw new Error(`It is too large: a project takes at most ${String(MAX_BYTES >> 20)} MiB.`);
  }
  const reader = new ZipReader(new BlobReader(zip), {
    checkCrc32: true,
    filenameValidation: 'tolerant',
    decodeText,
  });
  const entries: Entry[] = [];
  let count = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (++count > MAX_ENTRIES) break;
      if (entry.directory || entry.filename.endsWith('\\')) continue;
      entries.push({
        path: entry.filename,
        size: entry.uncompressedSize,
        read: () => unpack(entry),
      });
    }
  } catch (cause) {
    throw new Error('It is not a zip file, or only a part of one.', { cause });
  }
  if (count > MAX_ENTRIES) {
    throw new Error(
      `It holds more than ${MAX_FILES.toLocaleString('en')} files, which is the most for a project.`,
    );
  }
  return entries;
}

/** macOS and Linux write names in UTF-8 without always saying so. Other names are left to the library. */
function decodeText(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(bytes);
  return text.includes('\uFFFD') ? undefined : text;
}

async function unpack(entry: FileEntry): Promise<Uint8Array> {
  if (entry.encrypted)
    throw new Error('It needs a password. Unpack it first, and open the folder.');
  const bytes = new Uint8Array(entry.uncompressedSize);
  let length = 0;
  const sink = new WritableStream<Uint8Array>({
    write(piece) {
      // This throws as soon as an entry holds more than it said, which stops a zip bomb.
      bytes.set(piece, length);
      length += piece.length;
    },
  });
  try {
    await entry.getData(sink);
  } catch (cause) {
    throw new Error(`“${entry.filename}” in it is damaged, or packed in an unusual way.`, {
      cause,
    });
  }
  return bytes;
}

/** A zip that unpacks to one folder. */
export async function zipOf(folder: string, files: Files): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter('application/zip'), { zip64: false });
  for (const [path, bytes] of files)
    await writer.add(`${folder}/${path}`, new Uint8ArrayReader(bytes));
  return writer.close();
}
