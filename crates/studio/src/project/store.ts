// The open project. Every change, undo and switch goes through one queue, so none overtakes another.

import { batch, signal, type ReadonlySignal } from '@preact/signals';
import { presetFolder } from 'terrella/design';
import { confirm, say } from '../ui';
import { Autosave, type SaveState } from './autosave';
import {
  applyChanges,
  changesBetween,
  freeName,
  isSameContent,
  randomId,
  type Changes,
  type Content,
  type Files,
  type Project,
} from './content';
import { Database, type Listing, type Stored } from './database';
import { History } from './history';
import { Queue } from './queue';
import { leaveNote, storeNotes, withdrawNote } from './rescue';
import { announce, onOtherTabs, rememberInTab, rememberedInTab } from './tabs';

export type { Changes, Files, Project } from './content';

export const FIRST_SEED = 'salt and snow';

const current = signal<Project>();
const labels = signal<{ undo?: string | undefined; redo?: string | undefined }>({});
const listed = signal<readonly Listing[]>([]);
const queue = new Queue();
const database = new Database();
const autosave = new Autosave(database, { written, fork });
let history = new History();

/** It is undefined until `start` or `openAsNew` has finished. */
export const project: ReadonlySignal<Project | undefined> = current;
/** What undo and redo would do. */
export const stepLabels: ReadonlySignal<(typeof labels)['value']> = labels;
export const saveState: ReadonlySignal<SaveState> = autosave.state;
/** All projects in this browser, the newest first. */
export const listings: ReadonlySignal<readonly Listing[]> = listed;

/**
 * Makes one undoable step, whose label follows the word "Undo". `change` gets the files as all earlier edits left
 * them; if it throws, nothing changes. Edits with the same `drag` are one step, until `endDrag`.
 */
export function edit(
  label: string,
  change: (files: Files) => Changes | Promise<Changes>,
  drag?: string,
): Promise<void> {
  return step(
    label,
    async ({ files }) => ({ files: applyChanges(files, await change(files)) }),
    drag,
  );
}

export function endDrag(): void {
  void queue.add(() => {
    history.endDrag();
  });
}

export function setSeed(seed: string): Promise<void> {
  return step('change the seed', () => ({ seed }));
}

export function rename(name: string): Promise<void> {
  return step('rename the project', () => ({ name }));
}

export function undo(): Promise<void> {
  return queue.add(() => {
    restore(history.undo());
  });
}

export function redo(): Promise<void> {
  return queue.add(() => {
    restore(history.redo());
  });
}

/** Resolves when every edit that was asked for so far has been made. */
export function settled(): Promise<void> {
  return queue.add(() => undefined);
}

/** Whether closing the page now would lose something. */
export function hasUnsavedWork(): boolean {
  const state = saveState.peek();
  return (
    !queue.isIdle || state === 'saving' || (state !== 'saved' && history.undoLabel !== undefined)
  );
}

export function saveAgain(): void {
  autosave.save(opened());
}

/** Opens this tab's project again, or else the newest, or else a new planet. */
export function start(): Promise<void> {
  return queue.add(() => openAny(rememberedInTab()));
}

/** Opens a new project, which replaces none. */
export function openAsNew(content: Content): Promise<void> {
  return queue.add(async () => {
    if (await mayLeave()) await create(content);
  });
}

export function switchTo(id: string): Promise<void> {
  return queue.add(async () => {
    if (id !== opened().id && (await mayLeave())) open(await read(id));
  });
}

/** Opens a copy of a project. */
export function duplicate(id: string): Promise<void> {
  return queue.add(async () => {
    const isOpen = id === opened().id;
    const original = isOpen ? opened() : (await read(id)).project;
    await autosave.settled();
    if (isOpen || (await mayLeave())) await create({ ...original, name: `${original.name} copy` });
  });
}

/** Deletes a project for good. */
export function remove(id: string): Promise<void> {
  return queue.add(async () => {
    const isSaved = await autosave.settled();
    await database.delete(id);
    announce(id);
    if (id === opened().id) await openAny();
    else if (!isSaved) saveAgain();
    await refreshListings();
  });
}

export async function refreshListings(): Promise<void> {
  // If the storage is refused, the next write says so.
  listed.value = await database.list().catch(() => []);
}

function opened(): Project {
  const open = current.peek();
  if (!open) throw new Error('No project is open yet.');
  return open;
}

type Change = (content: Content) => Partial<Content> | Promise<Partial<Content>>;

function step(label: string, change: Change, drag?: string): Promise<void> {
  return queue.add(async () => {
    const changed = await change(opened());
    // A conflict may have renamed the project meanwhile.
    const before = opened();
    const after = { ...before, ...changed };
    if (isSameContent(before, after)) return;
    history.record(label, before, after, drag);
    restore(after);
  });
}

function restore(content: Content | undefined): void {
  if (!content) return;
  const restored = { ...content, id: opened().id };
  autosave.save(restored);
  show(restored);
}

function show(shown: Project): void {
  if (shown.id !== current.peek()?.id) rememberInTab(shown.id);
  batch(() => {
    current.value = shown;
    labels.value = { undo: history.undoLabel, redo: history.redoLabel };
  });
}

async function read(id: string): Promise<Stored> {
  const stored = await database.read(id);
  if (!stored) throw new Error('That project was deleted in another tab.');
  return stored;
}

function open(stored: Stored): void {
  history = new History();
  autosave.follow(stored);
  show(stored.project);
}

async function openAny(preferred?: string): Promise<void> {
  await refreshListings();
  const listing = listed.peek().find(({ id }) => id === preferred) ?? listed.peek()[0];
  const stored = listing && (await database.read(listing.id).catch(() => undefined));
  if (stored) open(stored);
  else await create({ name: 'My world', seed: FIRST_SEED, files: presetFolder('planet') });
}

async function create(content: Content): Promise<void> {
  await refreshListings();
  const created = asNew(content, content.name);
  history = new History();
  autosave.save(created);
  show(created);
}

function asNew({ seed, files }: Content, name: string): Project {
  const taken = listed.peek().map((listing) => listing.name);
  return { id: randomId(), name: freeName(name, taken), seed, files };
}

/** Asks before a project is closed whose newest version could not be stored. */
async function mayLeave(): Promise<boolean> {
  if ((await autosave.settled()) || !current.peek()) return true;
  return confirm({
    title: 'Leave without saving?',
    text: `The browser could not store “${opened().name}”. To keep it, cancel and choose “Save as zip” first.`,
    action: 'Leave it',
    danger: true,
  });
}

function asCopy(original: Project): Project {
  return asNew(original, `${original.name} copy`);
}

function written(id: string): void {
  announce(id);
  void refreshListings();
}

function fork(conflicting: Project): Project {
  const copy = asCopy(conflicting);
  history.rename(conflicting.name, copy.name);
  show(copy);
  say(
    `“${conflicting.name}” was changed or deleted in another tab, so your work here goes on as “${copy.name}”.`,
  );
  return copy;
}

/** Takes over what another tab has stored, as a step that can be undone like any other. */
async function catchUp(): Promise<void> {
  if (!current.peek() || !(await autosave.settled())) return;
  const before = opened();
  const revision = await database.revisionOf(before.id);
  if (revision === autosave.revision) return;
  const stored = await database.read(before.id);
  if (!stored) {
    say(`“${before.name}” was deleted in another tab. Change anything here to keep it as a copy.`);
    return;
  }
  // Files that are as they were keep their bytes, which the history shares.
  const files = applyChanges(before.files, changesBetween(before.files, stored.project.files));
  const after = { ...stored.project, files };
  history.record('the changes from another tab', before, after, 'another tab');
  autosave.follow({ ...stored, project: after });
  show(after);
}

// This comes before any project is opened. A note that cannot be stored waits for the next page.
queue.add(() => storeNotes(database, asCopy)).catch(() => undefined);

addEventListener('pagehide', () => {
  const { unsaved } = autosave;
  if (unsaved) leaveNote(unsaved, database.writer);
});

addEventListener('pageshow', ({ persisted }) => {
  if (persisted) withdrawNote(database.writer);
});

onOtherTabs((id) => {
  void refreshListings();
  // If this fails, the next write meets the conflict and keeps both versions.
  if (id === current.peek()?.id) queue.add(catchUp).catch(() => undefined);
});
