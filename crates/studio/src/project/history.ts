import { changesBetween, isSameContent, type Content } from './content';

export interface HistoryLimits {
  steps: number;
  /** Of the files that only the history still holds. The newest step is kept whatever it takes. */
  bytes: number;
}

const LIMITS: HistoryLimits = { steps: 500, bytes: 128 << 20 };

interface Step {
  label: string;
  before: Content;
  after: Content;
  bytes: number;
}

/** Undo and redo. Versions of a project share their untouched files, so a step costs only what it changed. */
export class History {
  readonly #limits: HistoryLimits;
  readonly #done: Step[] = [];
  #undone: Step[] = [];
  /** The drag that the newest step belongs to, while that goes on. */
  #drag: string | undefined;

  constructor(limits: HistoryLimits = LIMITS) {
    this.#limits = limits;
  }

  get undoLabel(): string | undefined {
    return this.#done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#undone.at(-1)?.label;
  }

  record(label: string, before: Content, after: Content, drag?: string): void {
    const continued = drag !== undefined && drag === this.#drag ? this.#done.pop() : undefined;
    const first = continued?.before ?? before;
    this.#undone = [];
    this.#drag = undefined;
    // A drag that is back where it began leaves no step.
    if (isSameContent(first, after)) return;
    this.#drag = drag;
    this.#done.push({ label, before: first, after, bytes: bytesHeld(first, after) });
    this.#forgetOldest();
  }

  /** For a change of name that is no step, and that undo must not take back. */
  rename(from: string, to: string): void {
    const renamed = (it: Content): Content => (it.name === from ? { ...it, name: to } : it);
    for (const step of [...this.#done, ...this.#undone])
      [step.before, step.after] = [renamed(step.before), renamed(step.after)];
  }

  endDrag(): void {
    this.#drag = undefined;
  }

  undo(): Content | undefined {
    return this.#move(this.#done, this.#undone)?.before;
  }

  redo(): Content | undefined {
    return this.#move(this.#undone, this.#done)?.after;
  }

  #move(from: Step[], to: Step[]): Step | undefined {
    this.endDrag();
    const step = from.pop();
    if (step) to.push(step);
    return step;
  }

  #forgetOldest(): void {
    let bytes = this.#done.reduce((sum, step) => sum + step.bytes, 0);
    while (
      this.#done.length > 1 &&
      (this.#done.length > this.#limits.steps || bytes > this.#limits.bytes)
    ) {
      bytes -= this.#done.shift()?.bytes ?? 0;
    }
  }
}

/** A step holds the old version of each file that it changed or, once undone, the new one. */
function bytesHeld(before: Content, after: Content): number {
  let held = 0;
  for (const [path, bytes] of changesBetween(before.files, after.files)) {
    held += Math.max(bytes?.length ?? 0, before.files.get(path)?.length ?? 0);
  }
  return held;
}
