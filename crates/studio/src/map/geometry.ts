// The world's z grows southwards and the map's y northwards, so a block at x, z is drawn at x, -z.
import type { Extent } from 'ol/extent';

/** A place in blocks. The block x, z reaches from there to x + 1, z + 1. */
export interface Point {
  x: number;
  z: number;
}

/** Whole blocks, from the north-western corner. */
export interface Area extends Point {
  width: number;
  depth: number;
}

/** The world ends this many blocks from 0, 0. */
export const EDGE = 2 ** 30;

export function toCoordinate({ x, z }: Point): [number, number] {
  return [x, -z];
}

export function toPoint([x = 0, y = 0]: number[]): Point {
  return { x, z: -y };
}

/** The block that a point lies in, or the nearest that the world has. */
export function blockAt({ x, z }: Point): Point {
  // Adding 0 turns -0 into 0.
  const whole = (value: number): number =>
    Math.min(Math.max(Math.floor(value), -EDGE), EDGE - 1) + 0;
  return { x: whole(x), z: whole(z) };
}

export function toExtent({ x, z, width, depth }: Area): Extent {
  return [x, -z - depth, x + width, -z];
}

export function toArea([west = 0, south = 0, east = 0, north = 0]: Extent): Area {
  const first = blockAt({ x: west, z: -north });
  const last = blockAt({ x: Math.ceil(east) - 1, z: Math.ceil(-south) - 1 });
  return { ...first, width: last.x - first.x + 1, depth: last.z - first.z + 1 };
}
