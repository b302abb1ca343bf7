import { signal } from '@preact/signals';
import { ArrowRight, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { search } from '../engine/workers';
import { facts, shown, type WorldSource } from '../engine/world';
import { blockAt, currentSight, EDGE, type Point } from '../map/map';
import { labels } from '../map/terrain';
import { Button, Field, Notice, Progress, Row, Section } from '../ui';
import { GoalSelect, knownGoal } from './GoalSelect';
import { visit } from './marker';
import { useSearch } from './use-search';
import { inWords, readPoint, writePoint } from './words';

/** Set this to put the focus into the field for a place. */
export const wantsPlace = signal(false);

const goal = signal('town');

function plain(name: string): string {
  return name.trim().toLowerCase().replaceAll('_', ' ');
}

function pinNames(): string[] {
  return facts.value?.goals.filter(({ kind }) => kind === 'pin').map(({ name }) => name) ?? [];
}

interface Finder {
  find: (what: string) => void;
  refuse: (why: string) => void;
}

function GoTo({ find, refuse }: Finder): VNode {
  const list = useId();
  const input = useRef<HTMLInputElement>(null);
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => {
    if (wantsPlace.value) input.current?.select();
    wantsPlace.value = false;
  }, [wantsPlace.value]);

  const go = (text: string): void => {
    const isMeant = ({ name }: { name: string }): boolean => plain(name) === plain(text);
    const point: Point | undefined = readPoint(text) ?? labels.all().find(isMeant);
    const what = facts.value?.goals.find(isMeant);
    if (point && [point.x, point.z].some((value) => value < -EDGE || value >= EDGE)) {
      refuse(`The world ends ${EDGE.toLocaleString('en')} blocks from 0, 0.`);
    } else if (point) {
      refuse('');
      visit(point);
    } else if (what) {
      find(what.name);
    } else {
      refuse('Type x and z, such as -30, 90, or the name of a pin or of a place in sight.');
    }
  };
  const suggest = (): void =>
    setNames([...new Set([...pinNames(), ...labels.all().map(({ name }) => name)])].sort());
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        go(input.current?.value ?? '');
      }}
    >
      <Row>
        <Field label="Go to">
          {(control) => (
            <input
              {...control}
              ref={input}
              list={list}
              placeholder="A name, or x, z"
              autocomplete="off"
              maxLength={100}
              onFocus={suggest}
            />
          )}
        </Field>
        <Button type="submit" icon={ArrowRight}>
          Go
        </Button>
      </Row>
      <datalist id={list}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </form>
  );
}

async function findNearest(
  source: WorldSource,
  what: string,
  signal: AbortSignal,
): Promise<Outcome> {
  const near = blockAt(currentSight().centre);
  const found = await search(source, (engine) => engine.locate(what, near), signal);
  if (!found) {
    const reach = facts.value?.reach.toLocaleString('en') ?? '';
    const text = `There is no ${plain(what)} within ${reach} blocks of the middle of the map.`;
    return { kind: 'warning', text };
  }
  visit(found);
  const distance = Math.round(found.distance).toLocaleString('en');
  const text = `${found.name ?? inWords(what)} is at ${writePoint(found)}, ${distance} blocks away.`;
  return { kind: 'info', text };
}

interface Outcome {
  kind: 'info' | 'warning';
  text: string;
}

export function Places(): VNode {
  const source = shown.value;
  const { isRunning, start, cancel } = useSearch(source);
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => setOutcome(undefined), [source]);
  const find = (what: string): void => {
    setOutcome(undefined);
    if (source) start(async (signal) => setOutcome(await findNearest(source, what, signal)));
  };
  const what = knownGoal(goal.value);
  return (
    <Section>
      <GoTo find={find} refuse={(text) => setOutcome({ kind: 'warning', text })} />
      <Row>
        <GoalSelect
          label="Find the nearest"
          value={what}
          onChange={(name) => (goal.value = name)}
        />
        <Button icon={Search} disabled={!source} onClick={() => find(what)}>
          Find
        </Button>
      </Row>
      {isRunning && <Progress label="Looking…" onCancel={cancel} />}
      {outcome?.text && <Notice kind={outcome.kind}>{outcome.text}</Notice>}
    </Section>
  );
}
