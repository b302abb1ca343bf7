/** A blueprint folder in memory. Neither the map nor its bytes are ever changed in place. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** New bytes for each path, or null to delete the file. */
export type Changes = ReadonlyMap<string, Uint8Array | null>;

/** All that a designer can change, and so all that undo restores. */
export interface Content {
  readonly name: string;
  readonly seed: string;
  readonly files: Files;
}

export interface Project extends Content {
  readonly id: string;
}

export function isSameBytes(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (one === other) return true;
  if (!one || one.length !== other?.length) return false;
  for (let at = 0; at < one.length; at++) {
    if (one[at] !== other[at]) return false;
  }
  return true;
}

/** Gives back `files` itself if the changes leave every byte alone. */
export function applyChanges(files: Files, changes: Changes): Files {
  const real = [...changes].filter(
    ([path, bytes]) => !isSameBytes(files.get(path), bytes ?? undefined),
  );
  if (real.length === 0) return files;
  const changed = new Map(files);
  for (const [path, bytes] of real) {
    if (bytes) changed.set(path, bytes);
    else changed.delete(path);
  }
  return changed;
}

/** The changes that turn one folder into another. */
export function changesBetween(before: Files, after: Files): Changes {
  const changes = new Map<string, Uint8Array | null>();
  for (const [path, bytes] of after) {
    if (!isSameBytes(before.get(path), bytes)) changes.set(path, bytes);
  }
  for (const path of before.keys()) {
    if (!after.has(path)) changes.set(path, null);
  }
  return changes;
}

export function isSameContent(one: Content, other: Content): boolean {
  return (
    one.name === other.name &&
    one.seed === other.seed &&
    changesBetween(one.files, other.files).size === 0
  );
}

export function randomId(): string {
  // `randomUUID` is missing on a page that is served without HTTPS, as to a tablet at home.
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** `wanted`, or with the lowest number after it that makes it differ from all of `taken`. */
export function freeName(wanted: string, taken: Iterable<string>, separator = ' '): string {
  // The blueprint reader counts neither letter case nor the kind of gap.
  const fold = (name: string): string => name.toLowerCase().replace(/[-_]/g, ' ');
  const folded = new Set([...taken].map(fold));
  let name = wanted;
  for (let number = 2; folded.has(fold(name)); number++)
    name = `${wanted}${separator}${String(number)}`;
  return name;
}

/** A path of this stem and extension that none of `taken` has. */
export function freePath(stem: string, extension: string, taken: Iterable<string>): string {
  const stems = [...taken]
    .filter((path) => path.toLowerCase().endsWith(extension))
    .map((path) => path.slice(0, -extension.length));
  return freeName(stem, stems, '-') + extension;
}
