import { signal, type Signal } from '@preact/signals';
import { changesBetween, type Project } from './content';
import { ConflictError, type Database, type Stored } from './database';
import type { Unsaved } from './rescue';

export type SaveState = 'saved' | 'saving' | 'full' | 'refused';

export interface AutosaveEvents {
  written(id: string): void;
  /** Gives the project another id, under which it is then stored beside the other tab's. */
  fork(project: Project): Project;
}

/** Writes each version of the open project. One write runs at a time, and then the newest version follows. */
export class Autosave {
  readonly state: Signal<SaveState> = signal<SaveState>('saved');
  readonly #database: Pick<Database, 'write'>;
  readonly #events: AutosaveEvents;
  #stored: Stored | undefined;
  #wanted: Project | undefined;
  #underWay: Project | undefined;
  #writing: Promise<void> | undefined;

  constructor(database: Pick<Database, 'write'>, events: AutosaveEvents) {
    this.#database = database;
    this.#events = events;
  }

  /** The revision of the open project that was last read or written. */
  get revision(): number | undefined {
    return this.#stored?.revision;
  }

  /** What closing the page now could lose. */
  get unsaved(): Unsaved | undefined {
    const project = this.#wanted;
    if (!project || !this.#writing) return undefined;
    const stored = this.#stored?.project.id === project.id ? this.#stored : undefined;
    // The write under way may or may not arrive, so the changes have to be right after either.
    const changes = [stored?.project, this.#underWay].flatMap((before) => [
      ...changesBetween(before?.files ?? new Map(), project.files),
    ]);
    return { project, changes: new Map(changes), revision: stored?.revision };
  }

  /** Goes on from a project that was just read. Call it only after `settled`. */
  follow(stored: Stored): void {
    this.#stored = stored;
    this.#wanted = stored.project;
    this.state.value = 'saved';
  }

  save(project: Project): void {
    this.#wanted = project;
    if (this.state.peek() === 'saved') this.state.value = 'saving';
    this.#writing ??= this.#write().then((state) => {
      this.#writing = undefined;
      // A version may have come between the last write and this moment.
      if (state === 'saved' && this.#wanted && this.#wanted !== this.#stored?.project)
        this.save(this.#wanted);
      else this.state.value = state;
    });
  }

  /** Whether the newest version is stored, once all writes have ended. */
  async settled(): Promise<boolean> {
    while (this.#writing) await this.#writing;
    return this.state.peek() === 'saved';
  }

  async #write(): Promise<SaveState> {
    while (this.#wanted && this.#wanted !== this.#stored?.project) {
      const project = (this.#underWay = this.#wanted);
      try {
        const over = this.#stored?.project.id === project.id ? this.#stored : undefined;
        this.#stored = await this.#database.write(project, over);
        this.#events.written(project.id);
      } catch (error) {
        if (error instanceof ConflictError) this.#wanted = this.#events.fork(this.#wanted);
        else if (this.#wanted === project) return isFull(error) ? 'full' : 'refused';
      }
    }
    return 'saved';
  }
}

function isFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}
