import { expect, test } from 'vitest';
import { blockAt, EDGE, toArea, toExtent } from './geometry';
import { cover, samplingStep } from './squares';

test('squares cover an area on both sides of zero, the middle first', () => {
  const squares = cover({ x: -10, z: -1, width: 27, depth: 9 }, { x: 3, z: 3 }, 2, 4);
  expect(squares[0]).toEqual({ x: 0, z: 0, step: 2, size: 4 });
  expect(new Set(squares.map(({ x }) => x))).toEqual(new Set([-16, -8, 0, 8, 16]));
  expect(new Set(squares.map(({ z }) => z))).toEqual(new Set([-8, 0]));
  expect(squares).toHaveLength(10);
});

test('a view is sampled at a power of two, and never finer than blocks', () => {
  expect([1 / 32, 1, 1.3, 1.5, 8, 12, 256].map(samplingStep)).toEqual([1, 1, 1, 2, 8, 16, 256]);
});

test('an area survives the way through the map, and ends with the world', () => {
  const area = { x: -5, z: 7, width: 3, depth: 2 };
  expect(toArea(toExtent(area))).toEqual(area);
  expect(toArea([-0.5, -0.5, 0.5, 0.5])).toEqual({ x: -1, z: -1, width: 2, depth: 2 });
  expect(blockAt({ x: EDGE, z: -EDGE - 9 })).toEqual({ x: EDGE - 1, z: -EDGE });
});
