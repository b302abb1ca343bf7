// The page's side of the engine's workers.
import { wrap, type Remote } from 'comlink';
import type { Engine } from './engine.worker';
import { failureOf, runJob } from './job';
import type { WorldSource } from './open';

export type Call<T> = (engine: Remote<Engine>) => Promise<T>;

function startWorker(): Worker {
  return new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
}

/** A worker that lives as long as the page, and so keeps its world's caches warm. */
export class Station {
  readonly engine: Remote<Engine>;
  #opened: WorldSource | undefined;

  constructor() {
    const worker = startWorker();
    this.engine = wrap(worker);
    // Nothing handles this, so that the page shows it.
    void failureOf(worker);
  }

  ask<T>(source: WorldSource, call: Call<T>): Promise<T> {
    if (source !== this.#opened) void this.engine.open(source);
    this.#opened = source;
    return call(this.engine);
  }
}

/** Answers what must not wait behind the map: drafts, legends, and what lies under the pointer. */
export const desk = new Station();

/** Runs a search that may take long, on a worker of its own. */
export function search<T>(source: WorldSource, call: Call<T>, signal: AbortSignal): Promise<T> {
  const job: Call<T> = async (engine) => {
    await engine.open(source);
    return call(engine);
  };
  return runJob(startWorker(), job, signal);
}
