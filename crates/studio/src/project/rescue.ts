// A page that closes takes its unfinished writes to IndexedDB with it. Local storage is written at
// once, so what they lack waits there for the next page.

import { strFromU8, strToU8 } from 'fflate';
import { applyChanges, isSameContent, type Changes, type Project } from './content';
import { ConflictError, type Database } from './database';

const PREFIX = 'terrella-studio-rescue:';

/** The newest version of a project, as far as it may differ from the stored one. */
export interface Unsaved {
  project: Project;
  changes: Changes;
  /** The revision that was last known to be stored. */
  revision: number | undefined;
}

type Copier = (project: Project) => Project;

interface Note {
  id: string;
  name: string;
  seed: string;
  /** A file's bytes are its characters. */
  changes: [path: string, bytes: string | null][];
  revision: number | undefined;
  writer: string;
}

export function leaveNote({ project, changes, revision }: Unsaved, writer: string): void {
  const { id, name, seed } = project;
  const note: Note = {
    id,
    name,
    seed,
    changes: [...changes].map(([path, bytes]) => [path, bytes && strFromU8(bytes, true)]),
    revision,
    writer,
  };
  try {
    localStorage.setItem(PREFIX + writer, JSON.stringify(note));
  } catch {
    // The browser has asked whether to leave without saving.
  }
}

/** Takes back the note of a page that the browser has kept alive. */
export function withdrawNote(writer: string): void {
  localStorage.removeItem(PREFIX + writer);
}

/** Stores what closed pages have left. If another tab has changed the project since, both are kept. */
export async function storeNotes(database: Database, asCopy: Copier): Promise<void> {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    try {
      await store(JSON.parse(localStorage.getItem(key) ?? '') as Note, database, asCopy);
    } catch (error) {
      // A conflict means that the project was deleted, or that another page has just taken the note.
      if (!(error instanceof ConflictError)) continue;
    }
    localStorage.removeItem(key);
  }
}

async function store(note: Note, database: Database, asCopy: Copier): Promise<void> {
  const { id, name, seed, changes, revision, writer } = note;
  const stored = await database.read(id);
  const files = applyChanges(
    stored?.project.files ?? new Map(),
    new Map(changes.map(([path, bytes]) => [path, bytes === null ? null : strToU8(bytes, true)])),
  );
  const project = { id, name, seed, files };
  if (stored?.revision === revision || stored?.writer === writer) {
    await database.write(project, stored);
  } else if (stored && !isSameContent(project, stored.project)) {
    await database.write(asCopy(project), undefined);
  }
}
