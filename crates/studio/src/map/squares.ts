// Cuts the view into the squares that workers draw and label.
import type { Square } from '../engine/engine.worker';
import type { Area, Point } from './geometry';

/** The power of two to sample a view with. Stretching by a half saves over half of the work. */
export function samplingStep(blocksToPixel: number): number {
  return 2 ** Math.max(Math.ceil(Math.log2(blocksToPixel / 1.4)), 0);
}

export function keyOf({ x, z, step }: Square): string {
  return `${step}/${x}/${z}`;
}

export function areaOf({ x, z, step, size }: Square): Area {
  return { x, z, width: step * size, depth: step * size };
}

/** The squares that cover an area, the nearest to `centre` first. */
export function cover(area: Area, centre: Point, step: number, size: number): Square[] {
  const side = step * size;
  const squares = [];
  for (let z = Math.floor(area.z / side) * side; z < area.z + area.depth; z += side) {
    for (let x = Math.floor(area.x / side) * side; x < area.x + area.width; x += side) {
      squares.push({ x, z, step, size });
    }
  }
  const distance = ({ x, z }: Point): number =>
    Math.hypot(x + side / 2 - centre.x, z + side / 2 - centre.z);
  return squares.sort((one, other) => distance(one) - distance(other));
}
