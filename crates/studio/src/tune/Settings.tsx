import { ChevronDown, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { editFolder, type SettingRow } from 'terrella/design';
import { edit } from '../project/store';
import { Button, Hint, sayError } from '../ui';
import { capital, ESSENTIALS, groupOf, matches } from './groups';
import { Count } from './Problems';
import { isChanged, SettingField } from './SettingField';
import {
  foldGroup,
  onlyChanged,
  openGroups,
  preset,
  presetValues,
  problems,
  search,
  settings,
} from './state';

function resetAll(rows: readonly SettingRow[]): void {
  const edits = rows.map(({ key }) => ({
    op: 'set' as const,
    key,
    value: presetValues.value.get(key) ?? null,
  }));
  onlyChanged.value = undefined;
  edit('reset the settings', (files) => editFolder(files, edits)).catch(sayError);
}

interface GroupProps {
  name: string;
  rows: readonly SettingRow[];
  /** The results of a search are never folded away. */
  isFound?: boolean;
}

function Group({ name, rows, isFound }: GroupProps): VNode {
  const isOpen = isFound === true || openGroups.value.has(name);
  const changed = rows.filter(isChanged).length;
  const own = problems.value.filter((fault) => rows.some(({ key }) => key === fault.key));
  return (
    <details class="section setting-group" open={isOpen}>
      <summary
        onClick={(event) => {
          event.preventDefault();
          if (!isFound) foldGroup(name, !isOpen);
        }}
      >
        <h3>{capital(name)}</h3>
        <Count problems={own} />
        {changed > 0 && <span class="count">{changed} changed</span>}
        {!isFound && <ChevronDown aria-hidden />}
      </summary>
      <div class="section-body">
        {isOpen &&
          rows.map((row) => (
            <SettingField key={row.key} row={row} isAway={name !== groupOf(row)} />
          ))}
      </div>
    </details>
  );
}

export function Settings(): VNode {
  const all = settings.value;
  const changed = all.filter(isChanged);
  const only = onlyChanged.value;
  const isFiltered = search.value.trim() !== '' || only !== undefined;
  const found = all.filter(
    (row) => (only?.includes(row.key) ?? true) && matches(row, search.value),
  );
  const essentials = all.filter(({ key }) => ESSENTIALS.has(key));
  return (
    <>
      <div class="setting-tools">
        <div class="search">
          <Search aria-hidden />
          <input
            type="search"
            aria-label="Find a setting"
            placeholder={`Find one of ${all.length} settings`}
            value={search.value}
            onInput={(event) => (search.value = event.currentTarget.value)}
          />
        </div>
        <div class="setting-changes">
          <Button
            kind="quiet"
            aria-pressed={only !== undefined}
            disabled={changed.length === 0 && !only}
            onClick={() => (onlyChanged.value = only ? undefined : changed.map(({ key }) => key))}
          >
            {changed.length || 'None'} changed from {preset.value}
          </Button>
          <Button kind="quiet" disabled={changed.length === 0} onClick={() => resetAll(changed)}>
            Reset all
          </Button>
        </div>
      </div>
      {!isFiltered && <Group name="essentials" rows={essentials} />}
      {[...Map.groupBy(found, groupOf)].map(([name, rows]) => (
        <Group key={name} name={name} rows={rows} isFound={isFiltered} />
      ))}
      {found.length === 0 && (
        <Hint>No setting fits. Biomes, trees and loot are in the tables.</Hint>
      )}
    </>
  );
}
