// What the panel shows. It outlives the panel, so that it reopens where it was.
import { computed, signal } from '@preact/signals';
import { presetFolder, presetOf, readSettings, type Fault } from 'terrella/design';
import { openPanel } from '../app/panels';
import { faults, warnings } from '../engine/world';
import { project, type Files } from '../project/store';
import { groupOf } from './groups';

export const files = computed((): Files => project.value?.files ?? new Map());
export const problems = computed(() => [...faults.value, ...warnings.value]);

export const settings = computed(() => readSettings(files.value));
export const preset = computed(() => presetOf(files.value));
/** What each setting is reset to. */
export const presetValues = computed(
  () => new Map(readSettings(presetFolder(preset.value)).map(({ key, value }) => [key, value])),
);

export const tab = signal<'settings' | 'tables'>('settings');
export const search = signal('');
/** The keys that were changed when this filter was chosen. A slider may pass its old value and stay. */
export const onlyChanged = signal<readonly string[]>();
export const openGroups = signal<ReadonlySet<string>>(new Set(['essentials']));
/** What lies open under the map: a table's name, or `TEXT`. */
export const docked = signal<string>();
export const TEXT = 'blueprint.toml';
export const isTall = signal(false);
export const showProblems = signal(false);
/** The fault whose field is to get the focus. The field clears it. */
export const wanted = signal<Fault>();

export function foldGroup(group: string, isOpen: boolean): void {
  const others = [...openGroups.value].filter((other) => other !== group);
  openGroups.value = new Set(isOpen ? [...others, group] : others);
}

function isInText({ file }: Fault): boolean {
  return file.toLowerCase() === TEXT;
}

export function hasField(fault: Fault): boolean {
  return fault.table !== undefined || isInText(fault);
}

export function goToField(fault: Fault): void {
  const setting = settings.value.find(({ key }) => key === fault.key);
  openPanel.value = 'tune';
  showProblems.value = false;
  if (setting) {
    [tab.value, search.value] = ['settings', ''];
    onlyChanged.value = docked.value = undefined;
    foldGroup(groupOf(setting), true);
  } else {
    [tab.value, docked.value] = ['tables', fault.table ?? TEXT];
  }
  wanted.value = fault;
}

/** The problems of a table, or of the text. */
export function problemsIn(name: string): Fault[] {
  return problems.value.filter((fault) => (name === TEXT ? isInText(fault) : fault.table === name));
}

/** Goes to the one fault, or lists them all. */
export function showFaults(): void {
  const [first, ...others] = faults.value;
  if (first && others.length === 0 && hasField(first)) goToField(first);
  else showProblems.value = true;
}
