// Chooses the image that a stroke goes into.
//
// The world is endless, but a blueprint has only a few images. The brushes keep their own, called sheets, which are
// clear but for the strokes. A sheet grows to take a stroke nearby, and one far away or much finer gets a new sheet.

import type { ControlImage, ImageSection } from 'terrella/design';
import {
  boundsOf,
  gridOver,
  overlap,
  pixelCount,
  rimOf,
  union,
  widened,
  type Bounds,
  type Grid,
} from './picture';
import { strokeBounds, type Stroke } from './stroke';

/** Where the studio puts the pictures that it makes or is given. */
export const PICTURES_FOLDER = 'paint/';

export const IMAGE_KINDS: Record<ImageSection, string> = {
  height_image: 'height',
  biome_image: 'biome',
  temperature_image: 'temperature',
  moisture_image: 'moisture',
};

/** A sheet is chosen to have at least so many pixels along the brush's radius. */
const PIXELS_A_RADIUS = 12;
/** A pixel takes up to three bytes of a cartridge. A sheet may grow to the first size freely, to the second while it is well used, and to the third when there can be no other. */
const PIXELS = { free: 256 ** 2, usual: 1024 ** 2, most: 2048 ** 2 };

export interface ImageLimits {
  maxImages: number;
  maxImageSide: number;
  maxScale: number;
}

export interface Target {
  /** None if the sheet is a new one. */
  sheet?: ControlImage;
  /** Its place among the images of its kind, of which a later one lies over an earlier one. */
  index: number;
  /** It holds both the sheet and the stroke. */
  grid: Grid;
}

export function gridOf({ origin: [x, z], scale, width, rows }: ControlImage): Grid {
  return { x, z, scale, width, rows };
}

export function sheetStem(section: ImageSection): string {
  return `${PICTURES_FOLDER}${IMAGE_KINDS[section]}-strokes`;
}

/** A sheet whose settings a designer has changed counts as the designer's image, which brushes only paint above. */
export function isSheet({ section, file, fade, influence, scale }: ControlImage): boolean {
  return (
    file.startsWith(sheetStem(section)) && fade === 0 && influence === 1 && Number.isInteger(scale)
  );
}

export function touches(image: ControlImage, bounds: Bounds): boolean {
  return overlap(widened(boundsOf(gridOf(image)), image.fade), bounds);
}

/** Throws if the blueprint has no room for the stroke. */
export function chooseTarget(
  stroke: Stroke,
  images: readonly ControlImage[],
  limits: ImageLimits,
): Target {
  const bounds = strokeBounds(stroke);
  const own = images.filter(({ section }) => section === stroke.section);
  const fits = (grid: Grid, pixels: number): boolean =>
    pixelCount(grid) <= pixels && Math.max(grid.width, grid.rows) <= limits.maxImageSide;

  const over = (scale: number): Grid =>
    gridOver(widened(bounds, 2 * rimOf(scale)), { x: 0, z: 0, scale });
  let grid = over(
    Math.min(
      2 ** Math.floor(Math.log2(Math.max(stroke.radius / PIXELS_A_RADIUS, 1))),
      limits.maxScale,
    ),
  );
  while (!fits(grid, PIXELS.usual) && 2 * grid.scale <= limits.maxScale)
    grid = over(2 * grid.scale);
  // Finer sheets stay on top, so that they keep their detail.
  const under = own.findLast((image) => !isSheet(image) || image.scale >= grid.scale);
  const fresh: Target = { index: under ? under.index + 1 : 0, grid };

  const isHidden = (sheet: ControlImage): boolean =>
    own.some((image) => image.index > sheet.index && !isSheet(image) && touches(image, bounds));
  const grown = own
    .filter((image) => isSheet(image) && !isHidden(image))
    .map((sheet) => {
      const old = gridOf(sheet);
      const all = gridOver(union(boundsOf(old), widened(bounds, 2 * rimOf(old.scale))), old);
      return { sheet, index: sheet.index, grid: all, added: pixelCount(all) - pixelCount(old) };
    })
    .sort((one, other) => one.added - other.added);

  const wellUsed = (sheet: ControlImage): number =>
    Math.min(
      Math.max(PIXELS.free, 3 * (sheet.width * sheet.rows + pixelCount(grid))),
      PIXELS.usual,
    );
  const near = grown.find(
    (it) =>
      it.sheet.scale <= 2 * grid.scale && (it.added === 0 || fits(it.grid, wellUsed(it.sheet))),
  );
  const far = grown.find((it) => it.sheet.scale <= stroke.radius / 2 && fits(it.grid, PIXELS.most));

  // Each kind that has no image yet is left room for one, for as long as that can be done.
  const spare = limits.maxImages - images.length;
  const unused = Object.keys(IMAGE_KINDS).filter(
    (kind) => kind !== stroke.section && images.every(({ section }) => section !== kind),
  );
  const target = near ?? (spare > unused.length ? fresh : (far ?? (spare > 0 ? fresh : undefined)));
  if (!target) {
    throw new Error(
      `A blueprint holds at most ${limits.maxImages} pictures, and this stroke fits none of them. ` +
        'Paint nearer to earlier strokes of its kind or with a wider brush, or remove one under “Pictures”.',
    );
  }
  if (!fits(target.grid, PIXELS.most))
    throw new Error('This stroke is too long. Paint it in parts.');
  return target;
}
