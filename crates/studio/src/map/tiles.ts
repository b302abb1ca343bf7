// The pictures of the land, and which of them to make next.
import type { Layer } from 'terrella/design';
import type { Square } from '../engine/engine.worker';
import type { WorldSource } from '../engine/open';
import type { Task } from '../engine/pool';
import { keyOf } from './squares';

/** Pixels along a tile. Small tiles free a worker soon after the world or the view has changed. */
export const TILE_SIZE = 128;

/** About 100 MiB of pictures, and more than the largest screens show. */
const MOST_TILES = 1536;

/** What the map is drawing. A new object stands for every change of it. */
export interface Scene {
  source: WorldSource;
  layer: Layer;
}

export interface Tile {
  square: Square;
  picture: ImageBitmap;
  /** The scene that `coarse` was made for. */
  scene: Scene;
  coarse: Uint8ClampedArray;
  /** The scene that a sharp picture was last asked for. */
  sharpened?: Scene;
}

export function isSharp({ picture }: Tile): boolean {
  return picture.width === TILE_SIZE;
}

export class Tiles {
  /** The least recently wanted comes first. */
  readonly #tiles = new Map<string, Tile>();
  /** Squares whose coarse picture is being made. */
  readonly #started = new Set<string>();
  #wanted: Square[] = [];

  [Symbol.iterator](): Iterator<Tile> {
    return this.#tiles.values();
  }

  /** Sets the squares in sight, the most urgent first. */
  want(squares: Square[]): void {
    this.#wanted = squares;
    for (const key of squares.map(keyOf)) {
      const tile = this.#tiles.get(key);
      if (tile && this.#tiles.delete(key)) this.#tiles.set(key, tile);
    }
    let excess = this.#tiles.size - Math.max(MOST_TILES, squares.length);
    this.drop(() => excess-- > 0);
  }

  drop(isUnwanted: (tile: Tile) => boolean): void {
    for (const [key, tile] of this.#tiles) {
      if (!isUnwanted(tile)) continue;
      tile.picture.close();
      this.#tiles.delete(key);
    }
  }

  /** Whether every square in sight has a picture of the scene. */
  covers(scene: Scene): boolean {
    return this.#wanted.every((square) => this.#tiles.get(keyOf(square))?.scene === scene);
  }

  nextCoarse(scene: Scene): Task | undefined {
    const square = this.#wanted.find((square) => {
      const key = keyOf(square);
      return this.#tiles.get(key)?.scene !== scene && !this.#started.has(key);
    });
    if (!square) return undefined;
    const key = keyOf(square);
    this.#started.add(key);
    return async (station) => {
      const { picture, pixels } = await station
        .ask(scene.source, (engine) => engine.coarse(scene.layer, square))
        .finally(() => this.#started.delete(key));
      const old = this.#tiles.get(key);
      // Where the coarse picture is as it was, the old sharp one is the better guess until its turn
      // comes. So a brush stroke blurs only what it touched.
      const looksAlike = old?.coarse.every((byte, at) => byte === pixels[at]);
      const [kept, spare] = old && looksAlike ? [old.picture, picture] : [picture, old?.picture];
      spare?.close();
      this.#tiles.set(key, { square, picture: kept, scene, coarse: pixels });
    };
  }

  nextSharp(scene: Scene): Task | undefined {
    const due = this.#wanted
      .flatMap((square) => this.#tiles.get(keyOf(square)) ?? [])
      .filter((tile) => tile.scene === scene && tile.sharpened !== scene);
    const tile = due.find((tile) => !isSharp(tile)) ?? due[0];
    if (!tile) return undefined;
    tile.sharpened = scene;
    return async (station) => {
      const picture = await station.ask(scene.source, (engine) =>
        engine.sharp(scene.layer, tile.square),
      );
      if (this.#tiles.get(keyOf(tile.square)) === tile) {
        tile.picture.close();
        tile.picture = picture;
      } else {
        picture.close();
      }
    };
  }
}
