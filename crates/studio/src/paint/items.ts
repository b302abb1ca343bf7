// Adds, changes and removes pins, lines and pictures.

import {
  editFolder,
  folderLimits,
  outlineFolder,
  type Line,
  type Outline,
  type Value,
} from 'terrella/design';
import { blockAt, type Point } from '../map/geometry';
import { freeName, type Files } from '../project/content';
import { change } from './change';
import { boundsOf, union, type Bounds } from './picture';
import { gridOf, IMAGE_KINDS, isSheet, PICTURES_FOLDER } from './sheets';
import { isImage, isLine, lineWidths, selection, type Item } from './state';

export type Values = Record<string, Value | null>;

export const PIN_KINDS: Record<string, string> = {
  town: 'Town',
  spawn: 'Start',
  keep: 'Marker',
  mountain: 'Mountain',
  hill: 'Hill',
  plain: 'Plain',
  lake: 'Lake',
  ocean: 'Sea',
};

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

export function pairOf(point: Point): [number, number] {
  const { x, z } = blockAt(point);
  return [x, z];
}

export function pointOf([x, z]: [number, number]): Point {
  return { x, z };
}

export function nounOf(item: Item): string {
  return isImage(item) ? 'picture' : item.section;
}

export function titleOf(item: Item): string {
  if (isLine(item)) return `${capitalised(item.section)} ${item.index + 1}`;
  if (!isImage(item)) return item.name;
  return isSheet(item)
    ? `${capitalised(IMAGE_KINDS[item.section])} strokes`
    : item.file.replace(/.*\//, '');
}

export function itemBounds(item: Item): Bounds {
  if (isImage(item)) return boundsOf(gridOf(item));
  const points = isLine(item) ? item.points : [item.at];
  return points.map(([x, z]) => ({ west: x, east: x, north: z, south: z })).reduce(union);
}

function sameKind({ pins, lines, images }: Outline, section: Item['section']): object[] {
  if (section === 'pin') return pins;
  return [...lines, ...images].filter((item) => item.section === section);
}

/** A line is known by its points. Among twins, the one in its old place is meant. */
function lineNow({ lines }: Outline, was: Outline['lines'][number]): { index: number } | undefined {
  const same = lines.filter(
    ({ section, points }) => section === was.section && String(points) === String(was.points),
  );
  return same.find(({ index }) => index === was.index) ?? same[0];
}

/** An item's place now, since steps that were waiting may have removed others before it, or the item itself. */
function indexNow(files: Files, item: Item): number {
  const now = outlineFolder(files);
  const found = isLine(item)
    ? lineNow(now, item)
    : isImage(item)
      ? now.images.find(({ section, file }) => section === item.section && file === item.file)
      : (now.pins.find(({ name }) => name === item.name) ??
        now.pins.find(({ at }) => String(at) === String(item.at)));
  if (!found) throw new Error(`That ${nounOf(item)} is no longer there.`);
  return found.index;
}

/** Adds an item, and selects it. */
export async function addItem(
  label: string,
  section: Item['section'],
  needsSecondEdition: boolean,
  make: (files: Files) => {
    values: Record<string, Value>;
    file?: [path: string, bytes: Uint8Array];
  },
): Promise<void> {
  let index: number | undefined;
  await change({
    label,
    needsSecondEdition,
    make: (files) => {
      const { values, file } = make(files);
      index = sameKind(outlineFolder(files), section).length;
      return new Map([
        ...editFolder(files, [{ op: 'add', section, values }]),
        ...(file ? [file] : []),
      ]);
    },
  });
  if (index !== undefined) selection.value = { section, index };
}

export function freePinName(files: Files, wanted: string): string {
  return freeName(
    wanted,
    outlineFolder(files).pins.map(({ name }) => name),
  );
}

export function addPin(at: Point, kind: string): Promise<void> {
  return addItem('place a pin', 'pin', kind === 'spawn', (files) => ({
    values: { name: freePinName(files, PIN_KINDS[kind] ?? kind), at: pairOf(at), kind },
  }));
}

export function widthsOf(section: Line['section']): { min: number; max: number; default: number } {
  return folderLimits()[`${section}Width`];
}

export function addLine(section: Line['section'], points: readonly Point[]): Promise<void> {
  const width = lineWidths.peek()[section] ?? widthsOf(section).default;
  return addItem(`draw a ${section}`, section, true, () => ({
    values: { points: points.map(pairOf), width },
  }));
}

export function changeItem(item: Item, verb: string, values: Values): Promise<void> {
  const isNewer = (key: string): boolean => values[key] !== undefined && values[key] !== null;
  return change({
    label: `${verb} a ${nounOf(item)}`,
    needsSecondEdition: ['size', 'structure'].some(isNewer) || values.kind === 'spawn',
    make: (files) =>
      editFolder(files, [
        { op: 'change', section: item.section, index: indexNow(files, item), values },
      ]),
  });
}

export function removeItem(item: Item): Promise<void> {
  selection.value = undefined;
  return change({
    label: `remove a ${nounOf(item)}`,
    needsSecondEdition: false,
    make: (files) => {
      const changes = editFolder(files, [
        { op: 'remove', section: item.section, index: indexNow(files, item) },
      ]);
      // A picture that the designer put into the folder stays there.
      const isUnused =
        isImage(item) &&
        item.file.startsWith(PICTURES_FOLDER) &&
        outlineFolder(files).images.filter(({ file }) => file === item.file).length === 1;
      return isUnused ? changes.set(item.file, null) : changes;
    },
  });
}
