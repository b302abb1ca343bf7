// Looks for seeds whose spawn point has certain places near it. It goes on while other panels are open.
import { computed, effect, signal } from '@preact/signals';
import type { SeedMatch, Wish } from 'terrella/design';
import { WORKER_COUNT } from '../engine/pool';
import { search, type Call } from '../engine/workers';
import { builtDesign, design } from '../engine/world';
import { sayError } from '../ui';

/** A search stops after this many more matches, or this many more seeds. */
export const ROUND = { matches: 5, seeds: 10_000 };

export interface SeedSearch {
  wishes: Wish[];
  matches: SeedMatch[];
  /** Every seed below this has been tried. */
  tried: number;
}

export const seedSearch = signal<SeedSearch>();
export const running = signal<AbortController>();

export function forgetSearch(): void {
  running.peek()?.abort();
  seedSearch.value = undefined;
}

// The matches hold for one blueprint only.
const blueprint = computed(() => design.value?.blueprint);
effect(() => {
  if (blueprint.value) forgetSearch();
});

/** Seeds are counted in order, so the matches are the command line's whichever worker is quicker. */
function worker(from: SeedSearch): Call<void> {
  const answers = new Map<number, SeedMatch[]>();
  let now = from;
  let next = from.tried;
  const isDone = (): boolean => now.matches.length >= from.matches.length + ROUND.matches;
  return async (engine) => {
    while (!isDone() && next < from.tried + ROUND.seeds) {
      const seed = next++;
      answers.set(seed, await engine.findSeeds(from.wishes, seed, 1));
      for (let found; !isDone() && (found = answers.get(now.tried));) {
        now = { ...now, matches: [...now.matches, ...found], tried: now.tried + 1 };
      }
      seedSearch.value = now;
    }
  };
}

/** Starts a search, or goes on with the present one. */
export async function searchSeeds(wishes: Wish[]): Promise<void> {
  const stop = new AbortController();
  try {
    const source = await builtDesign();
    running.value?.abort();
    running.value = stop;
    const work = worker((seedSearch.value ??= { wishes, matches: [], tried: 0 }));
    await Promise.all(
      Array.from({ length: WORKER_COUNT }, () => search(source, work, stop.signal)),
    );
  } catch (error) {
    sayError(error);
  } finally {
    stop.abort();
    if (running.value === stop) running.value = undefined;
  }
}
