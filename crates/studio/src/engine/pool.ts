import { Station } from './workers';

export type Task = (station: Station) => Promise<void>;

/** One core is left to the page, if there are cores to spare. Each worker costs some megabytes. */
export const WORKER_COUNT = Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 8);

/**
 * Workers that ask for a task whenever they are idle. There is no queue, so nothing is ever
 * started for a view or a world that has gone.
 */
export class Pool {
  readonly #idle = Array.from({ length: WORKER_COUNT }, () => new Station());
  readonly #next: () => Task | undefined;
  readonly #onRest: () => void;

  constructor(next: () => Task | undefined, onRest: () => void) {
    this.#next = next;
    this.#onRest = onRest;
  }

  /** Call this when there may be new tasks. */
  wake(): void {
    for (let station = this.#idle.at(-1); station; station = this.#idle.at(-1)) {
      const task = this.#next();
      if (!task) break;
      const busy = station;
      this.#idle.pop();
      void task(busy).finally(() => {
        this.#idle.push(busy);
        this.wake();
      });
    }
    if (this.#idle.length === WORKER_COUNT) this.#onRest();
  }
}
