import type { Point } from '../map/geometry';

/** Turns a blueprint's `snowy_taiga` into "Snowy taiga". */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

export function writePoint({ x, z }: Point): string {
  return `${x}, ${z}`;
}

const NUMBER = String.raw`([-+]?\d+(?:\.\d*)?)`;
const POINT = new RegExp(
  String.raw`^\(?\s*(?:x\s*[=:]?\s*)?${NUMBER}[\s,;/]+(?:z\s*[=:]?\s*)?${NUMBER}\s*\)?$`,
  'i',
);

/** Reads two coordinates as people type or paste them: "-30, 90", "(−30; 90)" or "x=-30 z=90". */
export function readPoint(text: string): Point | undefined {
  const [, x, z] = POINT.exec(text.trim().replaceAll('−', '-')) ?? [];
  return x && z ? { x: Math.floor(Number(x)), z: Math.floor(Number(z)) } : undefined;
}
