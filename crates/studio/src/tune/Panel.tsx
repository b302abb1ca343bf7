import { FileText, Table2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { listTables } from 'terrella/design';
import { project } from '../project/store';
import { Choice, Hint } from '../ui';
import { capital } from './groups';
import { Count, ProblemsButton } from './Problems';
import { Settings } from './Settings';
import { docked, files, problemsIn, tab, TEXT } from './state';
import { TableDock } from './TableDock';
import { TextDock } from './TextDock';

const TABS = [
  { value: 'settings', label: 'Settings' },
  { value: 'tables', label: 'Tables' },
] as const;

function Entry({ name, meaning }: { name: string; meaning: string }): VNode {
  const isOpen = docked.value === name;
  return (
    <button
      type="button"
      class="table-entry"
      aria-pressed={isOpen}
      onClick={() => (docked.value = isOpen ? undefined : name)}
    >
      {name === TEXT ? <FileText aria-hidden /> : <Table2 aria-hidden />}
      <span>
        <strong>{name === TEXT ? name : capital(name)}</strong> <span class="hint">{meaning}</span>
      </span>
      <Count problems={problemsIn(name)} />
    </button>
  );
}

function Tables(): VNode {
  return (
    <div class="table-entries">
      <Hint>Type into a table, paste from a spreadsheet, or drop a .csv or .xlsx on the map.</Hint>
      {listTables(files.value).map((title) => (
        <Entry key={title.name} {...title} />
      ))}
      <Entry name={TEXT} meaning="The settings, pins and images, with your comments." />
    </div>
  );
}

export function TunePanel(): VNode | null {
  if (!project.value) return null;
  const name = docked.value;
  return (
    <div class="tune">
      <div class="tune-tabs">
        <Choice
          label="What to tune"
          value={tab.value}
          options={TABS}
          onChange={(to) => (tab.value = to)}
        />
        <ProblemsButton />
      </div>
      {tab.value === 'settings' ? <Settings /> : <Tables />}
      {name === TEXT ? (
        <TextDock />
      ) : (
        name && <TableDock key={`${project.value.id} ${name}`} name={name} />
      )}
    </div>
  );
}
