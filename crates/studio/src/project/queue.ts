/** Runs tasks one at a time, in the order in which they were added. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  #length = 0;

  get isIdle(): boolean {
    return this.#length === 0;
  }

  /** A task that fails rejects only its own promise. */
  add<T>(task: () => T | Promise<T>): Promise<T> {
    this.#length++;
    const result = this.#last.then(task).finally(() => {
      this.#length--;
    });
    this.#last = result.catch(() => undefined);
    return result;
  }
}
