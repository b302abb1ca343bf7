// Turns a stroke into changes of the folder's PNG files and of its blueprint.toml.

import {
  Atlas,
  buildFolder,
  editFolder,
  folderLimits,
  outlineFolder,
  readImage,
  writeImage,
  type ControlImage,
  type Edit,
  type Outline,
} from 'terrella/design';
import { freePath, type Changes, type Files } from '../project/content';
import { erase, paintOver, tint, WHITE, type Ink } from './brush';
import { flattenedHeight, smoothedHeights, type Survey } from './ground';
import { clearPicture, reframed, trimmed, type Picture } from './picture';
import { chooseTarget, gridOf, isSheet, sheetStem, touches } from './sheets';
import { strokeBounds, type Stroke } from './stroke';

export function applyStroke(files: Files, seed: string, stroke: Stroke): Changes {
  const outline = outlineFolder(files);
  const images = new Images(files, outline);
  const bounds = strokeBounds(stroke);
  const touched = outline.images.filter(
    (image) => image.section === stroke.section && touches(image, bounds),
  );

  if (stroke.mode === 'erase') {
    // Removing an image renumbers those after it.
    for (const image of touched.toReversed())
      images.change(image, (picture) => erase(picture, stroke));
    return images.changes();
  }

  const ink = inkOf(stroke, files, seed, outline);
  const { sheet, index, grid } = chooseTarget(stroke, outline.images, folderLimits());
  for (const above of touched
    .filter((image) => image.index >= index && image !== sheet)
    .toReversed()) {
    images.change(above, (picture) => tint(picture, stroke, ink));
  }
  const picture = sheet ? reframed(images.read(sheet), grid) : clearPicture(grid);
  paintOver(picture, stroke, ink);
  if (sheet) images.write(sheet, picture);
  else images.add(stroke.section, index, picture);
  return images.changes();
}

function inkOf(stroke: Stroke, files: Files, seed: string, { biomes, base, relief }: Outline): Ink {
  const levelOf = (height: number): number => ((height - base) / relief) * WHITE;
  const all =
    (value: number): Ink =>
    () =>
      value;
  switch (stroke.mode) {
    case 'fill': {
      const id = biomes.findIndex(({ name }) => name === stroke.biome);
      if (id < 0) throw new Error('Choose a biome to paint.');
      return all(id);
    }
    case 'flatten':
      return all(levelOf(surveying(files, seed, (survey) => flattenedHeight(stroke, survey))));
    case 'smooth': {
      const heightAt = surveying(files, seed, (survey) => smoothedHeights(stroke, survey));
      return (x, z) => levelOf(heightAt(x, z));
    }
    default:
      return all(stroke.mode === 'more' ? WHITE : 0);
  }
}

function surveying<T>(files: Files, seed: string, work: (survey: Survey) => T): T {
  // A draft will do, and all other edits wait for this one.
  const { bytes } = buildFolder(files, true);
  if (!bytes)
    throw new Error(
      'This brush measures the land, so the faults of the blueprint have to be mended first.',
    );
  const atlas = new Atlas(bytes, seed);
  try {
    return work(({ x, z, scale, width, rows }) =>
      atlas.heights(x + (scale >> 1), z + (scale >> 1), width, rows, scale),
    );
  } finally {
    atlas.free();
  }
}

/** Collects what happens to a folder's images. */
class Images {
  readonly #files: Files;
  readonly #outline: Outline;
  readonly #written = new Map<string, Uint8Array | null>();
  readonly #edits: Edit[] = [];

  constructor(files: Files, outline: Outline) {
    this.#files = files;
    this.#outline = outline;
  }

  read(image: ControlImage): Picture {
    const png = this.#files.get(image.file);
    if (!png) throw new Error(`The picture “${image.file}” is missing.`);
    const { values, opacity } = readImage(png, image.section, this.#outline.biomes);
    return { ...gridOf(image), values, opacity };
  }

  /** Leaves the file as it is unless a pixel changes. */
  change(image: ControlImage, work: (picture: Picture) => void): void {
    const old = this.read(image);
    const picture = { ...old, values: old.values.slice(), opacity: old.opacity.slice() };
    work(picture);
    const isSame = old.values.every(
      (value, at) => value === picture.values[at] && old.opacity[at] === picture.opacity[at],
    );
    if (!isSame) this.write(image, picture);
  }

  write(image: ControlImage, picture: Picture): void {
    const { section, index } = image;
    if (!isSheet(image)) {
      // A designer's own picture is never written over, since saving it anew would lose its colours.
      const isCopy = image.file.startsWith(`${sheetStem(section)}-erased`);
      const file = isCopy ? image.file : this.#freePath(`${sheetStem(section)}-erased`);
      this.#put(file, section, picture);
      if (!isCopy) this.#edits.push({ op: 'change', section, index, values: { file } });
      return;
    }
    const paint = trimmed(picture);
    if (paint) {
      this.#put(image.file, section, paint);
      this.#edits.push({ op: 'change', section, index, values: { origin: [paint.x, paint.z] } });
    } else {
      this.#written.set(image.file, null);
      this.#edits.push({ op: 'remove', section, index });
    }
  }

  add(section: ControlImage['section'], index: number, picture: Picture): void {
    const paint = trimmed(picture);
    if (!paint) return;
    const file = this.#freePath(sheetStem(section));
    const last = this.#outline.images.filter((image) => image.section === section).length;
    this.#put(file, section, paint);
    this.#edits.push({
      op: 'add',
      section,
      values: { file, origin: [paint.x, paint.z], scale: paint.scale, fade: 0 },
    });
    if (index < last) this.#edits.push({ op: 'move', section, index: last, to: index });
  }

  changes(): Changes {
    return new Map([...this.#written, ...editFolder(this.#files, this.#edits)]);
  }

  #freePath(stem: string): string {
    return freePath(stem, '.png', [...this.#files.keys(), ...this.#written.keys()]);
  }

  #put(
    file: string,
    section: ControlImage['section'],
    { width, rows, values, opacity }: Picture,
  ): void {
    this.#written.set(
      file,
      writeImage({ width, rows, values, opacity }, section, this.#outline.biomes),
    );
  }
}
