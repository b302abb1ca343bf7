import { expect, test } from 'vitest';
import { applyChanges, freeName, freePath, type Content } from './content';
import { History } from './history';
import { Queue } from './queue';

const FIRST: Content = { name: 'world', seed: '1', files: new Map([['a', new Uint8Array(100)]]) };

function withSeed(seed: string): Content {
  return { ...FIRST, seed };
}

function undoAll(history: History): string[] {
  const labels = [];
  for (; history.undoLabel; history.undo()) labels.push(history.undoLabel);
  return labels;
}

test('undo and redo walk through the steps, and a new step ends redo', () => {
  const history = new History();
  history.record('one', FIRST, withSeed('2'));
  history.record('two', withSeed('2'), withSeed('3'));
  expect(history.undo()?.seed).toBe('2');
  expect([history.undoLabel, history.redoLabel]).toEqual(['one', 'two']);
  expect(history.redo()?.seed).toBe('3');
  expect(history.redo()).toBeUndefined();
  history.undo();
  history.record('three', withSeed('2'), withSeed('4'));
  expect(history.redoLabel).toBeUndefined();
  expect(undoAll(history)).toEqual(['three', 'one']);
});

test('a drag is one step, and the next drag of the same slider another', () => {
  const history = new History();
  history.record('drag', FIRST, withSeed('2'), 'slider');
  history.record('drag', withSeed('2'), withSeed('3'), 'slider');
  history.endDrag();
  history.record('drag', withSeed('3'), withSeed('4'), 'slider');
  expect(history.undo()?.seed).toBe('3');
  expect(history.undo()).toBe(FIRST);
});

test('a drag that passes its start leaves the step before it alone', () => {
  const history = new History();
  history.record('earlier', withSeed('0'), FIRST);
  history.record('drag', FIRST, withSeed('2'), 'slider');
  history.record('drag', withSeed('2'), withSeed('1'), 'slider');
  expect(history.undoLabel).toBe('earlier');
  history.record('drag', withSeed('1'), withSeed('5'), 'slider');
  expect(undoAll(history)).toEqual(['drag', 'earlier']);
});

test('the oldest steps go when there are too many, or they hold too much', () => {
  const stepsKept = (steps: number, bytes: number): string[] => {
    const history = new History({ steps, bytes });
    let content = FIRST;
    for (const level of [1, 2, 3, 4, 5]) {
      const files = applyChanges(content.files, new Map([['a', new Uint8Array(100).fill(level)]]));
      history.record(String(level), content, (content = { ...content, files }));
    }
    return undoAll(history);
  };
  expect(stepsKept(3, Infinity)).toEqual(['5', '4', '3']);
  expect(stepsKept(99, 250)).toEqual(['5', '4']);
  expect(stepsKept(99, 1)).toEqual(['5']);
});

test('changes share the untouched files, and those that change nothing are none', () => {
  const same = new Map([
    ['a', new Uint8Array(100)],
    ['gone', null],
  ]);
  expect(applyChanges(FIRST.files, same)).toBe(FIRST.files);
  const changed = applyChanges(FIRST.files, new Map([['b', new Uint8Array()]]));
  expect([...changed.keys()]).toEqual(['a', 'b']);
  expect(changed.get('a')).toBe(FIRST.files.get('a'));
  expect(FIRST.files.size).toBe(1);
});

test('a free name differs from the others as the reader sees them', () => {
  expect(freeName('Town', ['town', 'TOWN_2'])).toBe('Town 3');
  expect(freePath('hut', '.vox', ['Hut.VOX', 'hut-2.txt'])).toBe('hut-2.vox');
});

test('a quick task does not overtake a slow one, and a failure stops no other', async () => {
  const [queue, order] = [new Queue(), [] as string[]];
  const slow = queue.add(async () => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    order.push('slow');
    throw new Error('failed');
  });
  const quick = queue.add(() => order.push('quick'));
  expect(queue.isIdle).toBe(false);
  await expect(slow).rejects.toThrow('failed');
  await quick;
  expect(order).toEqual(['slow', 'quick']);
  expect(queue.isIdle).toBe(true);
});

test('undo does not take back the name that a conflict gave', () => {
  const history = new History();
  history.record('one', FIRST, withSeed('2'));
  history.rename('world', 'world copy');
  expect(history.undo()).toEqual({ ...FIRST, name: 'world copy' });
});
