// Builds the project whenever it changes, and says which world the page shows.
import { batch, computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import type { Built, Fault, WorldFacts } from 'terrella/design';
import { isSameBytes } from '../project/content';
import { project, settled, type Files } from '../project/store';
import { latest } from './job';
import type { DesignSource, SaveSource, WorldSource } from './open';
import { sources } from './sources';
import { desk, Station } from './workers';

export type { DesignSource, SaveSource, WorldSource };

const projectId = computed(() => project.value?.id);
const files = computed(() => project.value?.files);
const seed = computed(() => project.value?.seed);

/** The newest build that is not a draft, with the files that it was made of. */
const verdict = signal<Pick<Built, 'faults' | 'warnings'> & { files?: Files }>({
  faults: [],
  warnings: [],
});
const finalBytes = signal<Uint8Array>();
const draftBytes = signal<Uint8Array>();

export const faults = computed((): readonly Fault[] => verdict.value.faults);
export const warnings = computed((): readonly Fault[] => verdict.value.warnings);
export const building = computed(() => verdict.value.files !== files.value);

function withSeed(blueprint: Uint8Array | undefined, isDraft: boolean): DesignSource | undefined {
  return blueprint && seed.value !== undefined
    ? { kind: 'design', blueprint, seed: seed.value, isDraft }
    : undefined;
}

/** The last good build of the project. */
export const design = computed(() => withSeed(finalBytes.value, false));
const draft = computed(() => withSeed(draftBytes.value, true));

/** A save to show in place of the project. */
export const shownSave = signal<SaveSource>();

export const shown = computed(
  (): WorldSource | undefined => shownSave.value ?? draft.value ?? design.value,
);

const shownFacts = signal<WorldFacts>();
export const facts: ReadonlySignal<WorldFacts | undefined> = shownFacts;

/** Waits for every edit and its build. Rejects if the project has faults. */
export async function builtDesign(): Promise<DesignSource> {
  await settled();
  await new Promise<void>((resolve) => {
    effect(function (this: { dispose: () => void }) {
      if (building.value) return;
      this.dispose();
      resolve();
    });
  });
  const [fault] = faults.value;
  if (fault || !design.value) throw new Error(`Mend the world first: ${fault?.text ?? ''}`);
  return design.value;
}

interface Request {
  id: string | undefined;
  files: Files;
}

function accept(request: Request, { bytes, faults, warnings }: Built): void {
  batch(() => {
    verdict.value = { faults, warnings, files: request.files };
    // An edit that leaves the bytes alone must not draw the map again.
    if (bytes && !isSameBytes(bytes, finalBytes.peek())) finalBytes.value = bytes;
    draftBytes.value = undefined;
  });
}

/** Laying out painted land takes seconds, during which drafts must go on. */
let planner: Station | undefined;

const finish = latest(async (request: Request) => {
  if (request.files !== files.peek()) return;
  planner ??= new Station();
  const built = await planner.engine.build(sources(request.files), false);
  if (request.files === files.peek()) accept(request, built);
});

const build = latest(async (request: Request) => {
  const built = await desk.engine.build(sources(request.files), true);
  // A build that a later edit has overtaken is still shown, or the map would not follow a slider.
  if (request.id !== projectId.peek()) return;
  if (built.bytes && built.isDraft) {
    draftBytes.value = built.bytes;
    finish(request);
  } else {
    accept(request, built);
  }
});

const learnFacts = latest(async (source: WorldSource) => {
  shownFacts.value = await desk.ask(source, (engine) => engine.facts());
});

effect(() => {
  // One project's map must not stand in for another that has faults.
  if (projectId.value === undefined) return;
  finalBytes.value = draftBytes.value = shownSave.value = undefined;
  verdict.value = { faults: [], warnings: [] };
});

effect(() => {
  if (files.value) build({ id: projectId.value, files: files.value });
});

effect(() => {
  if (shown.value) learnFacts(shown.value);
});
