import { expect, test } from 'vitest';
import { Autosave } from './autosave';
import type { Project } from './content';
import { ConflictError, type Stored } from './database';

function version(seed: string, id = 'first'): Project {
  return { id, name: 'world', seed, files: new Map() };
}

/** An autosave of a stored project, whose next writes fail in these ways. */
function failingWith(...errors: Error[]): { autosave: Autosave; writes: string[] } {
  const writes: string[] = [];
  const write = async (project: Project, over: Stored | undefined): Promise<Stored> => {
    await Promise.resolve();
    const error = errors.shift();
    if (error) throw error;
    writes.push(`${project.id}: ${project.seed} over ${over?.project.seed ?? 'nothing'}`);
    return { project, revision: (over?.revision ?? 0) + 1, writer: 'test' };
  };
  const autosave = new Autosave(
    { write },
    { written: () => undefined, fork: (it) => ({ ...it, id: 'copy' }) },
  );
  autosave.follow({ project: version('0'), revision: 1, writer: 'test' });
  return { autosave, writes };
}

test('the first version is written at once, and then only the newest', async () => {
  const { autosave, writes } = failingWith();
  for (const seed of ['1', '2', '3']) autosave.save(version(seed));
  expect(autosave.state.value).toBe('saving');
  expect(await autosave.settled()).toBe(true);
  expect(writes).toEqual(['first: 1 over 0', 'first: 3 over 1']);
});

test('what is unsaved also takes back the write under way', async () => {
  const { autosave } = failingWith();
  autosave.save({ ...version('1'), files: new Map([['undone.csv', Uint8Array.of(1)]]) });
  autosave.save(version('2'));
  expect(autosave.unsaved).toEqual({
    project: version('2'),
    changes: new Map([['undone.csv', null]]),
    revision: 1,
  });
  await autosave.settled();
  expect(autosave.unsaved).toBeUndefined();
});

test.each([
  ['QuotaExceededError', 'full'],
  ['SecurityError', 'refused'],
])('%s is said, and the next write makes up for the lost one', async (name, state) => {
  const { autosave, writes } = failingWith(new DOMException('', name));
  autosave.save(version('1'));
  expect(await autosave.settled()).toBe(false);
  expect(autosave.state.value).toBe(state);
  autosave.save(version('2'));
  expect(await autosave.settled()).toBe(true);
  expect(writes).toEqual(['first: 2 over 0']);
});

test('after a conflict, the newest version is stored whole as another project', async () => {
  const { autosave, writes } = failingWith(new ConflictError());
  autosave.save(version('1'));
  autosave.save(version('2'));
  expect(await autosave.settled()).toBe(true);
  expect(writes).toEqual(['copy: 2 over nothing']);
});
