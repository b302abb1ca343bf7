import type { VNode } from 'preact';
import type { Goal } from 'terrella/design';
import { facts } from '../engine/world';
import { Field } from '../ui';
import { inWords } from './words';

const GROUPS: Record<Goal['kind'], string> = {
  place: 'Places',
  pin: 'Your pins',
  structure: 'Structures',
  biome: 'Biomes',
};

/** The wanted goal if the world has it, or else one that it has. */
export function knownGoal(wanted: string): string {
  const names = facts.value?.goals.map(({ name }) => name) ?? [wanted];
  return names.includes(wanted) ? wanted : (names[0] ?? wanted);
}

interface Props {
  label: string;
  value: string;
  onChange: (name: string) => void;
}

/** Chooses among all that a search can look for in the shown world. */
export function GoalSelect({ label, value, onChange }: Props): VNode {
  const goals = facts.value?.goals ?? [];
  const groups = Object.entries(GROUPS)
    .map(([kind, title]) => ({ title, members: goals.filter((goal) => goal.kind === kind) }))
    .filter(({ members }) => members.length > 0);
  return (
    <Field label={label}>
      {(control) => (
        <select
          {...control}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {groups.map(({ title, members }) => (
            <optgroup key={title} label={title}>
              {members.map(({ name }) => (
                <option key={name} value={name}>
                  {inWords(name)}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      )}
    </Field>
  );
}
