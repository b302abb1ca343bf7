import { expect, test } from 'vitest';
import { EDGE } from '../map/geometry';
import { plan, type Fit, type Wanted } from './plan';

const PICTURE: Fit = { mostSamples: 1000, takesStep: true, samples: 'pixels' };
const TILES: Fit = { mostSamples: 512, takesStep: false, samples: 'tiles', usualSide: 100 };
const SIGHT: Wanted = {
  area: { x: -600, z: 0, width: 1200, depth: 800 },
  isChosen: false,
  step: undefined,
  mapStep: 4,
};

test('a picture of the sight has the scale of the map, and never less than a block a pixel', () => {
  expect(plan(SIGHT, PICTURE)).toEqual({
    area: SIGHT.area,
    step: 4,
    size: [300, 200],
    isCut: false,
  });
  expect(plan({ ...SIGHT, mapStep: 1 / 8 }, { ...PICTURE, mostSamples: 2000 }).step).toBe(1);
  expect(plan({ ...SIGHT, mapStep: 1 }, PICTURE).size).toEqual([600, 400]);
});

test('a sight that is too large is cut down to its middle', () => {
  const area = { x: -50, z: 350, width: 100, depth: 100 };
  expect(plan(SIGHT, TILES)).toEqual({ area, step: 1, size: [100, 100], isCut: true });
});

test('a chosen area is taken whole, or refused with its size', () => {
  const area = { x: 5, z: 7, width: 512, depth: 3 };
  expect(plan({ ...SIGHT, area, isChosen: true }, TILES)).toEqual({
    area,
    step: 1,
    size: [512, 3],
    isCut: false,
  });
  expect(plan({ ...SIGHT, isChosen: true }, TILES).refusal).toMatch(
    /1,200 × 800 tiles.* 512 a side/,
  );
});

test('a square covers a chosen area, and lies within the sight and the world', () => {
  const fit = { ...PICTURE, square: 129 };
  expect(plan(SIGHT, fit)).toMatchObject({ area: { width: 769, depth: 769 }, size: [129, 129] });
  expect(plan({ ...SIGHT, isChosen: true }, fit).area.width).toBe(1281);
  const corner = { x: EDGE - 10, z: -EDGE, width: 10, depth: 10 };
  expect(plan({ ...SIGHT, area: corner }, fit).area).toMatchObject({ x: EDGE - 129, z: -EDGE });
});
