// Strokes on a real planet, through the real reader and generator.

import init, {
  Atlas,
  buildFolder,
  editFolder,
  outlineFolder,
  presetFolder,
  writeImage,
} from 'terrella/design';
import { describe, expect, test, vi } from 'vitest';
import { applyChanges, type Files } from '../project/content';
import { applyStroke } from './apply';
import type { Stroke } from './stroke';

await init();
vi.setConfig({ testTimeout: 120_000 });

const SEED = 'salt and snow';
const PLANET: Files = presetFolder('planet');

type Place = [x: number, z: number];

function stroke([x, z]: Place, rest: Partial<Stroke> = {}): Stroke {
  const path: Stroke['path'] = [
    { x: x - 40, z, pressure: 1 },
    { x: x + 40, z, pressure: 1 },
  ];
  return { section: 'height_image', mode: 'more', path, radius: 200, strength: 0.6, ...rest };
}

function painted(files: Files, ...strokes: Stroke[]): Files {
  return strokes.reduce(
    (sofar, next) => applyChanges(sofar, applyStroke(sofar, SEED, next)),
    files,
  );
}

function look<T>(files: Files, at: (atlas: Atlas) => T): T {
  const { bytes, faults, warnings } = buildFolder(files);
  expect([...faults, ...warnings]).toEqual([]);
  const atlas = new Atlas(bytes ?? new Uint8Array(), SEED);
  const seen = at(atlas);
  atlas.free();
  return seen;
}

/** 16 × 16 heights around a place. */
function heights(files: Files, [x, z]: Place, step = 4): number[] {
  return look(files, (atlas) => [...atlas.heights(x - 8 * step, z - 8 * step, 16, 16, step)]);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function spread(values: number[]): number {
  return Math.max(...values) - Math.min(...values);
}

function scales(files: Files): number[] {
  return outlineFolder(files).images.map(({ scale }) => scale);
}

const HOME: Place = [0, 0];

describe('height', () => {
  test('raising and lowering move the land under the brush', () => {
    const before = mean(heights(PLANET, HOME));
    expect(mean(heights(painted(PLANET, stroke(HOME)), HOME))).toBeGreaterThan(before + 8);
    expect(mean(heights(painted(PLANET, stroke(HOME, { mode: 'less' })), HOME))).toBeLessThan(
      before - 8,
    );
  });

  test('a first stroke leaves the land away from it as it was', () => {
    const all = (files: Files): number[] => heights(files, [3500, -3500], 120);
    expect(all(painted(PLANET, stroke([-6000, 6000])))).toEqual(all(PLANET));
  });

  test('flattening spreads the first height, and smoothing takes the edge off', () => {
    const before = heights(PLANET, HOME, 8);
    const after = (mode: Stroke['mode']): number[] =>
      heights(painted(PLANET, stroke(HOME, { mode, strength: 1 })), HOME, 8);
    const bends = (all: number[]): number =>
      mean(
        all
          .map((y, at) => Math.abs((all[at - 16] ?? y) + (all[at + 16] ?? y) - 2 * y))
          .slice(16, -16),
      );
    const first = look(PLANET, (atlas) => atlas.heights(HOME[0] - 40, HOME[1], 1, 1, 1)[0] ?? 0);
    expect(spread(before)).toBeGreaterThan(10);
    expect(after('flatten').filter((y) => Math.abs(y - first) < 1).length).toBeGreaterThan(200);
    expect(bends(after('smooth'))).toBeLessThan(bends(before) / 2);
  });

  test('a light touch of a pen does less', () => {
    const pressed = (pressure: number): number =>
      mean(heights(painted(PLANET, stroke(HOME, { path: [{ x: 0, z: 0, pressure }] })), HOME));
    expect(pressed(0.4)).toBeLessThan(pressed(1) - 3);
  });
});

test.each(['temperature', 'moisture'] as const)('%s goes up and down', (kind) => {
  const at = (files: Files): number => look(files, (atlas) => atlas.column(...HOME)[kind]);
  const after = (mode: Stroke['mode']): number =>
    at(painted(PLANET, stroke(HOME, { section: `${kind}_image`, mode })));
  expect(after('more')).toBeGreaterThan(at(PLANET) + 0.05);
  expect(after('less')).toBeLessThan(at(PLANET) - 0.05);
});

test('a wide stroke of a biome covers an earlier fine one, which keeps its own sheet', () => {
  const biome = (name: string, radius: number): Stroke =>
    stroke(HOME, { section: 'biome_image', mode: 'fill', biome: name, radius, strength: 1 });
  const at = (files: Files): string => look(files, (atlas) => atlas.column(...HOME).biome);
  const fine = painted(PLANET, biome('desert', 24));
  const both = painted(fine, biome('ice', 3000));
  expect([at(fine), at(both), at(painted(both, biome('swamp', 24)))]).toEqual([
    'desert',
    'ice',
    'swamp',
  ]);
  expect(scales(both)).toEqual([128, 2]);
});

test('a volcano stays under a stroke of climate', () => {
  const crater: Place = [1232, -913];
  const at = (files: Files): string => look(files, (atlas) => atlas.column(...crater).biome);
  const wet = painted(PLANET, stroke(crater, { section: 'moisture_image' }));
  expect([at(PLANET), at(wet)]).toEqual(['crater', 'crater']);
});

test('erasing all paint gives the folder back, byte for byte', () => {
  const strokes = [
    stroke(HOME),
    stroke([100, 0], { radius: 20 }),
    stroke(HOME, { section: 'moisture_image' }),
  ];
  const erasers = strokes.map(({ section }) =>
    stroke(HOME, { section, mode: 'erase', radius: 600, strength: 1 }),
  );
  expect(painted(PLANET, ...strokes, ...erasers)).toEqual(PLANET);
});

describe('a stroke that leaves the painted area', () => {
  const first = painted(PLANET, stroke(HOME));

  test('makes the picture grow if it is near, and moves no paint', () => {
    const grown = painted(first, stroke([-700, -700], { strength: 0.05 }));
    expect(scales(grown)).toEqual([16]);
    expect(heights(grown, HOME)).toEqual(heights(first, HOME));
  });

  test('gets another picture if it is far, until the blueprint has no room', () => {
    const far = (count: number): Stroke[] =>
      Array.from({ length: count }, (_, at) => stroke([(at + 1) * 1e6, 0]));
    const full = painted(first, ...far(7));
    expect(scales(full)).toHaveLength(8);
    expect(() => painted(full, stroke([-1e6, 0]))).toThrow(/at most 8 pictures/);
    expect(scales(painted(full, stroke([0, 20_000])))).toHaveLength(8);
  });

  test('leaves room for the other kinds', () => {
    const apart = [1, 2, 3, 4, 5, 6].map((at) =>
      stroke([at * 3000 * (-1) ** at, at * 2000 * (-1) ** (at >> 1)]),
    );
    expect(scales(painted(first, ...apart)).length).toBeLessThanOrEqual(5);
  });
});

test('a designer’s own picture is painted above and erased in a copy', () => {
  const samples = {
    width: 64,
    rows: 64,
    values: new Uint16Array(4096).fill(12_000),
    opacity: new Uint8Array(4096).fill(255),
  };
  const png = writeImage(samples, 'height_image', []);
  const added = editFolder(PLANET, [
    { op: 'add', section: 'height_image', values: { file: 'mine.png', scale: 8 } },
  ]);
  const own = applyChanges(PLANET, added.set('mine.png', png));
  const raised = painted(own, stroke(HOME));
  const erased = painted(raised, stroke(HOME, { mode: 'erase', strength: 1 }));
  expect(mean(heights(raised, HOME))).toBeGreaterThan(mean(heights(own, HOME)) + 8);
  expect(Math.abs(mean(heights(erased, HOME)) - mean(heights(own, HOME)))).toBeGreaterThan(5);
  expect(erased.get('mine.png')).toBe(png);
});
