// How the painting tools change the project.

import { wrap, type Remote } from 'comlink';
import { editFolder, outlineFolder } from 'terrella/design';
import { failureOf } from '../engine/job';
import { sources } from '../engine/sources';
import { applyChanges, changesBetween, type Changes, type Files } from '../project/content';
import { edit } from '../project/store';
import { confirm } from '../ui';
import type { PaintApi } from './paint.worker';

let started: { api: Remote<PaintApi>; failure: Promise<never> } | undefined;

export function onWorker<T>(job: (api: Remote<PaintApi>) => Promise<T>): Promise<T> {
  if (!started) {
    const worker = new Worker(new URL('./paint.worker.ts', import.meta.url), { type: 'module' });
    started = { api: wrap<PaintApi>(worker), failure: failureOf(worker) };
  }
  return Promise.race([started.failure, job(started.api)]);
}

export interface Change {
  /** It follows the word "Undo". */
  label: string;
  needsSecondEdition: boolean;
  make: (files: Files) => Changes | Promise<Changes>;
}

/** Makes one undoable step. If that would break the blueprint, it changes nothing and rejects with the cause. */
export function change({ label, needsSecondEdition, make }: Change): Promise<void> {
  return edit(label, async (before) => {
    const ready = needsSecondEdition ? await inSecondEdition(before) : before;
    if (!ready) return new Map();
    const after = applyChanges(ready, await make(ready));
    if (after === ready) return new Map();
    const fault = await onWorker((api) => api.newFault(sources(before), sources(after)));
    if (fault !== undefined) throw new Error(`Could not ${label}: ${fault}.`);
    return changesBetween(before, after);
  });
}

/** Undefined if the designer would rather stay with the first edition. */
async function inSecondEdition(files: Files): Promise<Files | undefined> {
  if (outlineFolder(files).edition >= 2) return files;
  const agrees = await confirm({
    title: 'Move this world to edition 2?',
    text:
      'This tool needs the second edition of the generator, which also changes towns and some details ' +
      'elsewhere. That matters only if players already have saves of this world, and you can undo it.',
    action: 'Move to edition 2',
  });
  return agrees
    ? applyChanges(files, editFolder(files, [{ op: 'set', key: 'edition', value: 2 }]))
    : undefined;
}
