// Which part of the world is shown block by block, and how far the coarse land around it goes.
import type { Point } from '../map/geometry';

export const CHUNK_SIDE = 16;
/** Chunks from the middle one to a side of the square. */
export const NEAR_CHUNKS = 7;
/** Blocks from the middle to where the land has faded into the sky. */
export const REACH = 2048;
/** The furthest centre whose square lies within the world. */
const LIMIT = 2 ** 30 - (NEAR_CHUNKS + 2) * CHUNK_SIDE;

/** The chunks around one, row by row from the north-west. */
export function squareAround({ x, z }: Point): Point[] {
  const steps = Array.from({ length: 2 * NEAR_CHUNKS + 1 }, (_, index) => index - NEAR_CHUNKS);
  return steps.flatMap((dz) => steps.map((dx) => ({ x: x + dx, z: z + dz })));
}

export function keyOf({ x, z }: Point): string {
  return `${x},${z}`;
}

/** The nearest place that the view can be centred on. */
export function withinWorld({ x, z }: Point): Point {
  const clamp = (at: number): number => Math.min(Math.max(at, -LIMIT), LIMIT);
  return { x: clamp(x), z: clamp(z) };
}
