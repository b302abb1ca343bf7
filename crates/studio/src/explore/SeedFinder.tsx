import { signal } from '@preact/signals';
import { Plus, Telescope, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SeedMatch, Wish } from 'terrella/design';
import { goTo } from '../map/map';
import { project } from '../project/store';
import { Button, Hint, IconButton, Progress, Row, Section, Select } from '../ui';
import { GoalSelect, knownGoal } from './GoalSelect';
import { chooseSeed } from './Seed';
import { forgetSearch, running, searchSeeds, seedSearch } from './seed-search';
import { inWords } from './words';

const MOST_WISHES = 6;
const DISTANCES = [50, 100, 250, 500, 1000, 2000, 4000].map((blocks) => ({
  value: String(blocks),
  label: `${blocks.toLocaleString('en')} blocks`,
}));

/** The spawn point and all that was wished for are in sight within this many pixels. */
const SIGHT_PIXELS = 300;

const wishes = signal<Wish[]>([{ what: 'town', within: 250 }]);

function setWishes(changed: Wish[]): void {
  forgetSearch();
  wishes.value = changed;
}

function WishRow({ wish, index }: { wish: Wish; index: number }): VNode {
  const change = (part: Partial<Wish>): void =>
    setWishes(wishes.value.with(index, { ...wish, ...part }));
  return (
    <Row>
      <GoalSelect
        label={index === 0 ? 'With' : 'And with'}
        value={wish.what}
        onChange={(what) => change({ what })}
      />
      <Select
        label="Within"
        value={String(wish.within)}
        options={DISTANCES}
        onChange={(within) => change({ within: Number(within) })}
      />
      {wishes.value.length > 1 && (
        <IconButton
          icon={X}
          label={`Remove ${inWords(wish.what)}`}
          onClick={() => setWishes(wishes.value.toSpliced(index, 1))}
        />
      )}
    </Row>
  );
}

function Match({ match, asked }: { match: SeedMatch; asked: Wish[] }): VNode {
  const { seed, spawn, distances } = match;
  const open = async (): Promise<void> => {
    await chooseSeed(seed);
    goTo(spawn, Math.max(...distances, SIGHT_PIXELS) / SIGHT_PIXELS);
  };
  const nearby = asked.map(
    ({ what }, index) => `${inWords(what)} at ${Math.round(distances[index] ?? 0)}`,
  );
  return (
    <li>
      <Button
        kind="quiet"
        wide
        aria-pressed={project.value?.seed === seed}
        onClick={() => void open()}
      >
        <span>Seed {seed}</span> <span class="hint">{nearby.join(', ')}</span>
      </Button>
    </li>
  );
}

export function SeedFinder(): VNode {
  const known = wishes.value.map((wish) => ({ ...wish, what: knownGoal(wish.what) }));
  const result = seedSearch.value;
  const [startsOpen] = useState(result !== undefined);
  const status =
    result &&
    `${result.matches.length} of the first ${result.tried.toLocaleString('en')} seeds match.`;
  return (
    <Section title="Search seeds" open={startsOpen}>
      <Hint>Look for worlds that have what you want near the spawn point.</Hint>
      {known.map((wish, index) => (
        <WishRow key={index} wish={wish} index={index} />
      ))}
      {running.value ? (
        <Progress label={status ?? 'Searching…'} onCancel={() => running.value?.abort()} />
      ) : (
        <Row>
          <Button
            icon={Plus}
            disabled={known.length >= MOST_WISHES}
            onClick={() => setWishes([...known, { what: 'river', within: 100 }])}
          >
            Add a wish
          </Button>
          <Button icon={Telescope} onClick={() => void searchSeeds(known)}>
            {result ? 'Search on' : 'Search'}
          </Button>
        </Row>
      )}
      {result && (
        <ul class="matches" aria-label="Matching seeds">
          {result.matches.map((match) => (
            <Match key={match.seed} match={match} asked={result.wishes} />
          ))}
        </ul>
      )}
      {result && !running.value && (
        <p class="hint" role="status">
          {status}
        </p>
      )}
    </Section>
  );
}
