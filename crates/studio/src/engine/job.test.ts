import { expect, test, vi } from 'vitest';
import { latest } from './job';

test('of the calls that arrive during work, only the last is made', async () => {
  const done: number[] = [];
  const call = latest(async (value: number) => {
    await Promise.resolve();
    done.push(value);
  });
  [1, 2, 3, 4].forEach(call);
  await vi.waitFor(() => expect(done).toEqual([1, 4]));
  call(5);
  await vi.waitFor(() => expect(done).toEqual([1, 4, 5]));
});
