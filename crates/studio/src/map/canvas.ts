import { intersects } from 'ol/extent';
import Layer from 'ol/layer/Layer';
import type { FrameState } from 'ol/Map';
import { toExtent } from './geometry';
import { areaOf } from './squares';
import { isSharp, TILE_SIZE, type Scene, type Tile } from './tiles';

/** Blocks to a pixel of the picture that a tile has now. */
function grain({ square, picture }: Tile): number {
  return (square.step * TILE_SIZE) / picture.width;
}

function draw(canvas: HTMLCanvasElement, frame: FrameState, tiles: Tile[]): void {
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
  for (const tile of tiles) {
    const area = areaOf(tile.square);
    if (!intersects(extent, toExtent(area))) continue;
    const [left, top] = [pixels(area.x - west), pixels(area.z + north)];
    const right = pixels(area.x + area.width - west);
    const bottom = pixels(area.z + area.depth + north);
    const showsBlocks = isSharp(tile) && tile.square.step === 1 && viewState.resolution <= 0.5;
    context.imageSmoothingEnabled = !showsBlocks;
    context.drawImage(tile.picture, left, top, right - left, bottom - top);
  }
}

/**
 * Draws tiles of every step, the finer over the coarser and the present scene over earlier ones,
 * so that there is no gap while better pictures are on their way.
 */
export function tileLayer(tiles: Iterable<Tile>, scene: () => Scene | undefined): Layer {
  const canvas = Object.assign(document.createElement('canvas'), { className: 'terrain' });
  const isPresent = (tile: Tile): number => Number(tile.scene === scene());
  return new Layer({
    render(frame) {
      const inOrder = [...tiles].sort(
        (one, other) => isPresent(one) - isPresent(other) || grain(other) - grain(one),
      );
      draw(canvas, frame, inOrder);
      return canvas;
    },
  });
}
