// A long job of the panel, which goes on while that is closed.
import { signal } from '@preact/signals';
import type { Remote } from 'comlink';
import { openPanel } from '../app/panels';
import { runJob } from '../engine/job';
import { messageOf, sayError } from '../ui';
import type { TakeApi } from './take.worker';

export interface Running {
  label: string;
  /** From 0 to 1, or none while it is unknown. */
  share?: number;
  cancel: () => void;
}

export interface Outcome {
  kind: 'info' | 'error';
  text: string;
}

interface Tools {
  /** Runs a step on a worker, which a cancel ends. */
  onWorker: <T>(step: (api: Remote<TakeApi>) => Promise<T>) => Promise<T>;
  report: (share: number) => void;
  /** Check it before a step that the designer would see. */
  abort: AbortSignal;
}

export class Task {
  readonly running = signal<Running>();
  /** What there is to say about the last run. */
  readonly outcome = signal<Outcome>();

  /** Cancels any earlier run. `work` may give a remark to show. It never rejects. */
  async run(label: string, work: (tools: Tools) => Promise<string | undefined>): Promise<void> {
    this.running.peek()?.cancel();
    const controller = new AbortController();
    const abort = controller.signal;
    const cancel = (): void => {
      controller.abort();
      this.running.value = undefined;
    };
    const report = (share?: number): void => {
      if (!abort.aborted) this.running.value = { label, share, cancel };
    };
    const onWorker: Tools['onWorker'] = (step) =>
      runJob(
        new Worker(new URL('./take.worker.ts', import.meta.url), { type: 'module' }),
        step,
        abort,
      );
    this.outcome.value = undefined;
    report();
    try {
      const text = await work({ onWorker, report, abort });
      if (text && !abort.aborted) this.outcome.value = { kind: 'info', text };
    } catch (error) {
      if (abort.aborted) return;
      if (openPanel.peek() === 'take')
        this.outcome.value = { kind: 'error', text: messageOf(error) };
      else sayError(error);
    } finally {
      if (!abort.aborted) cancel();
    }
  }
}
