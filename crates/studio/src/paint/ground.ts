// The heights that smoothing and flattening paint, which come from the land as it is.

import { gridOver, pixelCount, widened, type Grid } from './picture';
import { strokeBounds, type Stroke } from './stroke';

/** The height of the ground at each pixel's centre, row by row. */
export type Survey = (grid: Grid) => Float32Array;

/** Smoothing averages so many samples each way, which span about half of the brush's radius. */
const REACH = 3;
const MAX_SAMPLES = 200 * 200;

/** The height where the stroke began. */
export function flattenedHeight({ path: [first] }: Stroke, survey: Survey): number {
  return (
    survey({ x: Math.floor(first.x), z: Math.floor(first.z), scale: 1, width: 1, rows: 1 })[0] ?? 0
  );
}

/** The blurred height at any place under the stroke. */
export function smoothedHeights(stroke: Stroke, survey: Survey): (x: number, z: number) => number {
  const over = (scale: number): Grid =>
    gridOver(widened(strokeBounds(stroke), (REACH + 1) * scale), { x: 0, z: 0, scale });
  let grid = over(Math.ceil(stroke.radius / (2 * REACH)));
  while (pixelCount(grid) > MAX_SAMPLES) grid = over(2 * grid.scale);
  const heights = survey(grid);

  return (x, z) => {
    const [column, row] = [(x - grid.x) / grid.scale - 0.5, (z - grid.z) / grid.scale - 0.5];
    let [sum, weights] = [0, 0];
    for (let j = Math.ceil(row - REACH); j <= row + REACH; j++) {
      for (let i = Math.ceil(column - REACH); i <= column + REACH; i++) {
        const weight = (REACH - Math.abs(i - column)) * (REACH - Math.abs(j - row));
        sum += weight * (heights[j * grid.width + i] ?? 0);
        weights += weight;
      }
    }
    return sum / weights;
  };
}
