// Puts the tiles on the screen.
import { intersects } from 'ol/extent';
import Layer from 'ol/layer/Layer';
import type { FrameState } from 'ol/Map';
import { toExtent, type Area } from './geometry';
import { areaOf } from './squares';
import type { Scene, Tile } from './tiles';

/** From this near, faint lines tell blocks of one colour apart. */
const GRID_STEP = 1 / 12;

/** A picture, and the land that it shows. */
interface Sheet {
  image: ImageBitmap | OffscreenCanvas;
  area: Area;
}

/** Blocks to a pixel. */
function grain({ image, area }: Sheet): number {
  return area.width / image.width;
}

/** Joins coarse pictures of one grain, because stretching each alone would show its edges. */
function mosaic(tiles: Tile[], grain: number): Sheet {
  const areas = tiles.map(({ square }) => areaOf(square));
  const x = Math.min(...areas.map((area) => area.x));
  const z = Math.min(...areas.map((area) => area.z));
  const width = Math.max(...areas.map((area) => area.x + area.width)) - x;
  const depth = Math.max(...areas.map((area) => area.z + area.depth)) - z;
  const image = new OffscreenCanvas(width / grain, depth / grain);
  const context = image.getContext('2d', { willReadFrequently: true });
  for (const { square, coarse } of tiles) {
    context?.putImageData(coarse, (square.x - x) / grain, (square.z - z) / grain);
  }
  return { image, area: { x, z, width, depth } };
}

/** The pictures of some tiles, the coarsest first. */
function sheetsOf(tiles: Tile[], blocksToPixel: number): Sheet[] {
  const grainOf = ({ square, coarse }: Tile): number => areaOf(square).width / coarse.width;
  // Mosaics that are finer than the screen could be of any size.
  const mosaics = [...Map.groupBy(tiles, grainOf)]
    .filter(([grain, group]) => grain >= blocksToPixel && group.some(({ picture }) => !picture))
    .map(([grain, group]) => mosaic(group, grain));
  const pictures = tiles.flatMap(({ square, picture }) =>
    picture ? { image: picture, area: areaOf(square) } : [],
  );
  return [...mosaics, ...pictures].sort((one, other) => grain(other) - grain(one));
}

function draw(canvas: HTMLCanvasElement, frame: FrameState, sheets: Sheet[]): void {
  const { extent, pixelRatio, viewState } = frame;
  const context = canvas.getContext('2d');
  if (!extent || !context) return;
  const [west = 0, , , north = 0] = extent;
  const [width = 0, height = 0] = frame.size.map((side) => Math.round(side * pixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.clearRect(0, 0, width, height);

  // Whole pixels leave no seams between tiles.
  const pixels = (blocks: number): number =>
    Math.round((blocks * pixelRatio) / viewState.resolution);
  for (const sheet of sheets) {
    const { x, z, width, depth } = sheet.area;
    const [left, top] = [pixels(x - west), pixels(z + north)];
    const [right, bottom] = [pixels(x + width - west), pixels(z + depth + north)];
    const showsBlocks = grain(sheet) === 1 && viewState.resolution <= 0.5;
    context.imageSmoothingEnabled = !showsBlocks;
    context.drawImage(sheet.image, left, top, right - left, bottom - top);
  }

  if (viewState.resolution > GRID_STEP) return;
  context.fillStyle = 'rgb(0 0 0 / 0.08)';
  for (let x = Math.ceil(west) - west; pixels(x) < width; x++) {
    context.fillRect(pixels(x), 0, 1, height);
  }
  for (let z = north - Math.floor(north); pixels(z) < height; z++) {
    context.fillRect(0, pixels(z), width, 1);
  }
}

/**
 * Draws tiles of every step, the finer over the coarser and the present scene over earlier ones,
 * so that there is no gap while better pictures are on their way.
 */
export function tileLayer(tiles: Iterable<Tile>, scene: () => Scene | undefined): Layer {
  const canvas = Object.assign(document.createElement('canvas'), { className: 'terrain' });
  // The next layer would draw into a bare canvas.
  const element = document.createElement('div');
  element.append(canvas);
  return new Layer({
    render(frame) {
      const { extent, viewState } = frame;
      const inSight = [...tiles].filter(
        ({ square }) => extent && intersects(extent, toExtent(areaOf(square))),
      );
      const sheets = (isPresent: boolean): Sheet[] =>
        sheetsOf(
          inSight.filter((tile) => (tile.scene === scene()) === isPresent),
          viewState.resolution,
        );
      draw(canvas, frame, [...sheets(false), ...sheets(true)]);
      return element;
    },
  });
}
