import { wrap, type Remote } from 'comlink';

/** Rejects if the worker's script does not load or run, which Comlink alone would wait out. */
export function failureOf(worker: Worker): Promise<never> {
  return new Promise((_, reject) => {
    worker.addEventListener('error', () =>
      reject(new Error('A part of the studio did not load. Reload the page; your work is kept.')),
    );
  });
}

/** Runs a long job on a worker of its own, which ends with the job or as soon as that is aborted. */
export async function runJob<Api, T>(
  worker: Worker,
  job: (api: Remote<Api>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const aborted = new Promise<never>((_, reject) => {
    const abort = (): void => reject(new DOMException('The job was cancelled.', 'AbortError'));
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
  });
  try {
    return await Promise.race([aborted, failureOf(worker), job(wrap<Api>(worker))]);
  } finally {
    worker.terminate();
  }
}

/**
 * Wraps `work` so that it runs once at a time. Of the calls that arrive meanwhile only the last
 * is made, so a slider that moves faster than the work never builds up a queue.
 */
export function latest<A>(work: (argument: A) => Promise<void>): (argument: A) => void {
  let isRunning = false;
  let waiting: [A] | undefined;
  const call = (argument: A): void => {
    if (isRunning) {
      waiting = [argument];
      return;
    }
    isRunning = true;
    waiting = undefined;
    void work(argument).finally(() => {
      isRunning = false;
      if (waiting) call(...waiting);
    });
  };
  return call;
}
