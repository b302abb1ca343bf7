// Control images as they lie on the world.

import type { Point } from '../map/geometry';

/** Pixels laid on the world. The first has its north-western corner at x, z. */
export interface Grid extends Point {
  /** Blocks across a pixel. */
  scale: number;
  width: number;
  rows: number;
}

/** A pixel's value counts as far as it is opaque; for the rest, the world keeps its own. */
export interface Picture extends Grid {
  values: Uint16Array;
  opacity: Uint8Array;
}

/** A rectangle, in blocks. */
export interface Bounds {
  west: number;
  north: number;
  east: number;
  south: number;
}

export function boundsOf({ x, z, scale, width, rows }: Grid): Bounds {
  return { west: x, north: z, east: x + width * scale, south: z + rows * scale };
}

export function widened({ west, north, east, south }: Bounds, by: number): Bounds {
  return { west: west - by, north: north - by, east: east + by, south: south + by };
}

export function union(one: Bounds, other: Bounds): Bounds {
  return {
    west: Math.min(one.west, other.west),
    north: Math.min(one.north, other.north),
    east: Math.max(one.east, other.east),
    south: Math.max(one.south, other.south),
  };
}

export function overlap(one: Bounds, other: Bounds): boolean {
  return (
    one.west < other.east &&
    other.west < one.east &&
    one.north < other.south &&
    other.north < one.south
  );
}

export function pixelCount({ width, rows }: Grid): number {
  return width * rows;
}

/** The least grid that covers the bounds, and whose pixels line up with those of `like`. */
export function gridOver(bounds: Bounds, like: Point & { scale: number }): Grid {
  const { scale } = like;
  const x = like.x + Math.floor((bounds.west - like.x) / scale) * scale;
  const z = like.z + Math.floor((bounds.north - like.z) / scale) * scale;
  return {
    x,
    z,
    scale,
    width: Math.ceil((bounds.east - x) / scale),
    rows: Math.ceil((bounds.south - z) / scale),
  };
}

/** Visits each pixel of a grid that touches the bounds, with its index and its centre. */
export function eachPixel(
  grid: Grid,
  bounds: Bounds,
  visit: (index: number, x: number, z: number) => void,
): void {
  const { x, z, scale, width, rows } = grid;
  const firstColumn = Math.max(0, Math.floor((bounds.west - x) / scale));
  const endColumn = Math.min(width, Math.ceil((bounds.east - x) / scale));
  const endRow = Math.min(rows, Math.ceil((bounds.south - z) / scale));
  for (let row = Math.max(0, Math.floor((bounds.north - z) / scale)); row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      visit(row * width + column, x + (column + 0.5) * scale, z + (row + 0.5) * scale);
    }
  }
}

export function clearPicture(grid: Grid): Picture {
  const { x, z, scale, width, rows } = grid;
  const count = pixelCount(grid);
  return {
    x,
    z,
    scale,
    width,
    rows,
    values: new Uint16Array(count),
    opacity: new Uint8Array(count),
  };
}

/** The same paint on a larger or a smaller grid, whose pixels line up with the picture's. */
export function reframed(picture: Picture, grid: Grid): Picture {
  const framed = clearPicture(grid);
  eachPixel(grid, boundsOf(picture), (index, x, z) => {
    const from =
      Math.floor((z - picture.z) / grid.scale) * picture.width +
      Math.floor((x - picture.x) / grid.scale);
    framed.values[index] = picture.values[from] ?? 0;
    framed.opacity[index] = picture.opacity[from] ?? 0;
  });
  return framed;
}

/** The clear rim that paint needs: the generator blends pixels, and shifts a biome's border by up to 6 blocks. */
export function rimOf(scale: number): number {
  return scale + 6;
}

/** The picture cut down to its paint and a rim, or undefined if it has no paint. */
export function trimmed(picture: Picture): Picture | undefined {
  const paint = { west: Infinity, north: Infinity, east: -Infinity, south: -Infinity };
  eachPixel(picture, boundsOf(picture), (index, x, z) => {
    if (!picture.opacity[index]) return;
    paint.west = Math.min(paint.west, x);
    paint.east = Math.max(paint.east, x);
    paint.north = Math.min(paint.north, z);
    paint.south = Math.max(paint.south, z);
  });
  if (paint.west === Infinity) return undefined;
  return reframed(picture, gridOver(widened(paint, rimOf(picture.scale)), picture));
}
