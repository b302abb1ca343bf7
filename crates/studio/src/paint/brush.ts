// What a stroke does to the pixels of a control image.
//
// The generator blends an image into its own land as far as the image is opaque. So a brush raises the land with a
// thin veil of white and lowers it with one of black: the hills show through, and the stroke suits every seed.

import { createNoise2D } from 'simplex-noise';
import { eachPixel, type Picture } from './picture';
import { depthUnder, strokeBounds, type Stroke } from './stroke';

export const WHITE = 0xffff;
const OPAQUE = 0xff;

/** The value that a stroke paints at a place. */
export type Ink = (x: number, z: number) => number;

/** How opaque the middle of one stroke is at full strength. Heights have much farther to go up than down. */
const VEIL = { raise: 0.55, other: 0.8 };
/** A brush of a smaller radius than this moves the ground less, or it would make cliffs. */
const FULL_RISE_BLOCKS = 300;

/** Noise that is the same on every visit, so that the same stroke always paints the same pixels. */
function fixedNoise(): (x: number, z: number) => number {
  let state = 0;
  return createNoise2D(() => (state = (state * 7 + 0.618_033_988_75) % 1));
}

const noise = fixedNoise();

/** Noise within about ±1 whose widest swings lie so many blocks apart. */
function roughness(x: number, z: number, blocks: number): number {
  const octave = (times: number): number =>
    noise((x * times) / blocks, (z * times) / blocks) / times;
  return (octave(1) + octave(2) + octave(4)) / 1.4;
}

function smoothstep(share: number): number {
  const within = Math.min(Math.max(share, 0), 1);
  return within * within * (3 - 2 * within);
}

/** How much of the ink a place takes, from 0 to 1, given how deep under the brush it came. */
function coverage(
  { section, mode, radius, strength }: Stroke,
  depth: number,
  x: number,
  z: number,
): number {
  if (section === 'biome_image') {
    // A pixel has one biome or none, so a weak brush paints patches.
    const isInPatch = strength >= 1 || roughness(x, z, radius * 0.7) < strength * 1.2 - 0.6;
    const edge = mode === 'erase' ? 0 : 0.15 + 0.2 * roughness(z, x, radius * 1.5);
    return Number(depth > edge && isInPatch);
  }
  if (mode === 'more' || mode === 'less') {
    // Without noise, new land would have the shape of the brush.
    const rough = roughness(x, z, radius * 1.5);
    const gentleness = Math.min(Math.sqrt(radius / FULL_RISE_BLOCKS), 1);
    const veil =
      section === 'height_image'
        ? gentleness * (mode === 'more' ? VEIL.raise : VEIL.other)
        : VEIL.other;
    return Math.min(
      strength * veil * smoothstep(depth * (1.3 + 0.6 * rough)) * (1 + 0.2 * rough),
      1,
    );
  }
  return strength * smoothstep(depth * (mode === 'erase' ? 5 : 2));
}

function eachCovered(
  picture: Picture,
  stroke: Stroke,
  visit: (index: number, share: number, x: number, z: number) => void,
): void {
  const depths = depthUnder(stroke, picture);
  eachPixel(picture, strokeBounds(stroke), (index, x, z) => {
    const depth = depths[index] ?? 0;
    const share = depth > 0 ? coverage(stroke, depth, x, z) : 0;
    if (share * OPAQUE >= 0.5) visit(index, share, x, z);
  });
}

function mixInto(values: Uint16Array, index: number, value: number, share: number): void {
  const old = values[index] ?? 0;
  values[index] = Math.round(old + (Math.min(Math.max(value, 0), WHITE) - old) * share);
}

/** Lays the stroke over the picture's paint. */
export function paintOver(picture: Picture, stroke: Stroke, ink: Ink): void {
  eachCovered(picture, stroke, (index, share, x, z) => {
    const opacity = share + ((picture.opacity[index] ?? 0) / OPAQUE) * (1 - share);
    mixInto(picture.values, index, ink(x, z), share / opacity);
    picture.opacity[index] = Math.round(opacity * OPAQUE);
  });
}

/**
 * Tints the paint that the picture has, and adds none. Done to every picture above the one that is painted over, it
 * gives what painting over them all would.
 */
export function tint(picture: Picture, stroke: Stroke, ink: Ink): void {
  eachCovered(picture, stroke, (index, share, x, z) => {
    if (picture.opacity[index]) mixInto(picture.values, index, ink(x, z), share);
  });
}

export function erase(picture: Picture, stroke: Stroke): void {
  eachCovered(picture, stroke, (index, share) => {
    picture.opacity[index] = Math.floor((picture.opacity[index] ?? 0) * (1 - share));
  });
}
