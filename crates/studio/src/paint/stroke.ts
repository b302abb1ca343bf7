import type { ImageSection } from 'terrella/design';
import type { Point } from '../map/geometry';
import { eachPixel, pixelCount, union, widened, type Bounds, type Grid } from './picture';

/** `more` and `less` raise and lower the height, the temperature or the moisture. `fill` paints a biome. */
export type Mode = 'more' | 'less' | 'smooth' | 'flatten' | 'fill' | 'erase';

export interface Dab extends Point {
  /** From 0 to 1. Only a pen gives less than 1. */
  pressure: number;
}

export interface Stroke {
  section: ImageSection;
  mode: Mode;
  path: readonly [Dab, ...Dab[]];
  /** In blocks. */
  radius: number;
  /** From 0 to 1. */
  strength: number;
  /** The name of the biome that `fill` paints. */
  biome?: string;
}

function around({ x, z }: Point, radius: number): Bounds {
  return widened({ west: x, east: x, north: z, south: z }, radius);
}

export function strokeBounds({ path, radius }: Stroke): Bounds {
  return path.map((dab) => around(dab, radius)).reduce(union);
}

/** How far from `from` to `to` the nearest point to x, z lies, from 0 to 1. */
function shareAlong(from: Point, to: Point, x: number, z: number): number {
  const east = to.x - from.x;
  const south = to.z - from.z;
  const share = ((x - from.x) * east + (z - from.z) * south) / (east * east + south * south || 1);
  return Math.min(Math.max(share, 0), 1);
}

export function distanceToSegment(from: Point, to: Point, x: number, z: number): number {
  const share = shareAlong(from, to, x, z);
  return Math.sqrt(
    (from.x + (to.x - from.x) * share - x) ** 2 + (from.z + (to.z - from.z) * share - z) ** 2,
  );
}

/**
 * For each pixel, how deep under the brush it came: 1 on its path, and 0 at its edge and beyond. It does not depend on
 * how fast the brush moved, or on how often it crossed a pixel. A light touch narrows and weakens the brush.
 */
export function depthUnder({ path, radius }: Stroke, grid: Grid): Float32Array {
  const depths = new Float32Array(pixelCount(grid));
  path.forEach((to, step) => {
    const from = path[step - 1] ?? to;
    const pressure = (from.pressure + to.pressure) / 2;
    eachPixel(grid, union(around(from, radius), around(to, radius)), (index, x, z) => {
      depths[index] = Math.max(
        depths[index] ?? 0,
        pressure - distanceToSegment(from, to, x, z) / radius,
      );
    });
  });
  return depths;
}
