import { openDB, unwrap, type DBSchema, type IDBPDatabase } from 'idb';
import { changesBetween, randomId, type Project } from './content';

/** What the list of projects shows. */
export interface Listing {
  id: string;
  name: string;
  seed: string;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
  revision: number;
  /** The page that wrote this revision. */
  writer: string;
}

/** A project as the browser holds it. */
export interface Stored {
  project: Project;
  revision: number;
  writer: string;
}

/** Another tab has changed or deleted the project since this one read it. */
export class ConflictError extends Error {}

interface Schema extends DBSchema {
  projects: { key: string; value: Listing };
  files: { key: [id: string, path: string]; value: Uint8Array };
  /** Only one write can add a revision's key. The keys outlive their project, to stop a tab that missed its end. */
  revisions: { key: [id: string, revision: number]; value: null };
}

const ALL_STORES = ['projects', 'files', 'revisions'] as const;

function filesOf(id: string): IDBKeyRange {
  // A list sorts after every text.
  return IDBKeyRange.bound([id], [id, []]);
}

/** The projects in the browser's IndexedDB. */
export class Database {
  /** What this page signs its writes with. */
  readonly writer: string = randomId();
  #connection: IDBPDatabase<Schema> | undefined;

  async #connect(): Promise<IDBPDatabase<Schema>> {
    this.#connection ??= await openDB<Schema>('terrella-studio', 1, {
      upgrade(database) {
        database.createObjectStore('projects', { keyPath: 'id' });
        database.createObjectStore('files');
        database.createObjectStore('revisions');
      },
      terminated: () => {
        this.#connection = undefined;
      },
    });
    return this.#connection;
  }

  /** The newest first. */
  async list(): Promise<Listing[]> {
    const listings = await (await this.#connect()).getAll('projects');
    return listings.sort((one, other) => other.changed - one.changed);
  }

  async revisionOf(id: string): Promise<number | undefined> {
    return (await (await this.#connect()).get('projects', id))?.revision;
  }

  async read(id: string): Promise<Stored | undefined> {
    const transaction = (await this.#connect()).transaction(['projects', 'files']);
    const [listing, keys, contents] = await Promise.all([
      transaction.objectStore('projects').get(id),
      transaction.objectStore('files').getAllKeys(filesOf(id)),
      transaction.objectStore('files').getAll(filesOf(id)),
    ]);
    if (!listing) return undefined;
    const files = new Map(keys.map(([, path], index) => [path, contents[index] as Uint8Array]));
    return {
      project: { id, name: listing.name, seed: listing.seed, files },
      revision: listing.revision,
      writer: listing.writer,
    };
  }

  /** Writes what differs from `over`, all or nothing. */
  async write(project: Project, over: Stored | undefined): Promise<Stored> {
    const { id, name, seed, files } = project;
    const { writer } = this;
    const revision = (over?.revision ?? 0) + 1;
    const connection = await this.#connect();
    // If a committed write fails, Chromium may never answer its requests, so only its end is awaited.
    const transaction = unwrap(connection).transaction([...ALL_STORES], 'readwrite');
    const isWritten = new Promise<boolean>((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    try {
      transaction.objectStore('revisions').add(null, [id, revision]);
      for (const [path, bytes] of changesBetween(over?.project.files ?? new Map(), files)) {
        if (bytes) transaction.objectStore('files').put(bytes, [id, path]);
        else transaction.objectStore('files').delete([id, path]);
      }
      const listing: Listing = { id, name, seed, changed: Date.now(), revision, writer };
      transaction.objectStore('projects').put(listing);
      transaction.commit();
    } catch (error) {
      transaction.abort();
      throw error;
    }
    if (await isWritten) return { project, revision, writer };
    if (await connection.getKey('revisions', [id, revision])) throw new ConflictError();
    throw transaction.error ?? new Error('The write was aborted.');
  }

  async delete(id: string): Promise<void> {
    const transaction = (await this.#connect()).transaction(ALL_STORES, 'readwrite');
    const listing = await transaction.objectStore('projects').get(id);
    await Promise.all([
      listing && transaction.objectStore('revisions').add(null, [id, listing.revision + 1]),
      transaction.objectStore('files').delete(filesOf(id)),
      transaction.objectStore('projects').delete(id),
      transaction.done,
    ]);
  }
}
