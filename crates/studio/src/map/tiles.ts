// The pictures of the land, and which of them to make next.
import type { Layer } from 'terrella/design';
import type { Square } from '../engine/engine.worker';
import type { WorldSource } from '../engine/open';
import type { Task } from '../engine/pool';
import { keyOf } from './squares';

/** Pixels along a tile. Small tiles free a worker soon after the world or the view has changed. */
export const TILE_SIZE = 128;

/** Coarse tiles to a task. One alone can take less time than the message that asks for it. */
const COARSE_BATCH = 8;

/** About 100 MiB of pictures, and more than the largest screens show. */
const MOST_TILES = 1536;

/** What the map is drawing. A new object stands for every change of it. */
export interface Scene {
  source: WorldSource;
  layer: Layer;
}

export interface Tile {
  square: Square;
  /** The scene that `coarse` was made for. */
  scene: Scene;
  coarse: ImageData;
  /** Finer than `coarse`. It may be of an earlier scene that looked alike. */
  picture?: ImageBitmap;
  /** The size of the picture that was last asked for, or 0. */
  asked: number;
}

/** From this step on a sample is dear, and a picture of half the size comes first. */
const DEAR_STEP = 8;

function nextSize({ square, picture, asked }: Tile): number {
  return square.step >= DEAR_STEP && !picture && asked === 0 ? TILE_SIZE / 2 : TILE_SIZE;
}

function isAlike(one: ImageData, { data }: ImageData): boolean {
  return one.data.length === data.length && one.data.every((byte, at) => byte === data[at]);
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
      tile.picture?.close();
      this.#tiles.delete(key);
    }
  }

  /** Whether every square in sight has a picture of the scene. */
  covers(scene: Scene): boolean {
    return this.#wanted.every((square) => this.#tiles.get(keyOf(square))?.scene === scene);
  }

  nextCoarse(scene: Scene): Task | undefined {
    const squares = this.#wanted
      .filter((square) => this.#tiles.get(keyOf(square))?.scene !== scene)
      .filter((square) => !this.#started.has(keyOf(square)))
      .slice(0, COARSE_BATCH);
    if (squares.length === 0) return undefined;
    for (const square of squares) this.#started.add(keyOf(square));
    return async (station) => {
      try {
        const made = await station.ask(scene.source, (engine) =>
          engine.coarse(scene.layer, squares),
        );
        for (const { square, coarse } of made) this.#replace({ square, scene, coarse, asked: 0 });
      } finally {
        for (const square of squares) this.#started.delete(keyOf(square));
      }
    };
  }

  nextSharp(scene: Scene): Task | undefined {
    const due = this.#inSight(scene).filter(({ asked }) => asked < TILE_SIZE);
    const tile =
      due.find((tile) => nextSize(tile) < TILE_SIZE) ??
      due.find(({ picture }) => picture?.width !== TILE_SIZE) ??
      due[0];
    if (!tile) return undefined;
    const size = (tile.asked = nextSize(tile));
    const square = { ...tile.square, size, step: (tile.square.step * TILE_SIZE) / size };
    return async (station) => {
      const picture = await station.ask(scene.source, (engine) =>
        engine.sharp(scene.layer, square),
      );
      const isKept = this.#tiles.get(keyOf(tile.square)) === tile;
      if (isKept && size >= (tile.picture?.width ?? 0)) {
        tile.picture?.close();
        tile.picture = picture;
      } else {
        picture.close();
      }
    };
  }

  /** The share of the pixels in sight that have been asked for, from 0 to 1. */
  progress(scene: Scene): number {
    const asked = this.#inSight(scene).reduce((sum, { asked }) => sum + asked ** 2, 0);
    return asked / (TILE_SIZE ** 2 * Math.max(this.#wanted.length, 1));
  }

  #replace(tile: Tile): void {
    const old = this.#tiles.get(keyOf(tile.square));
    // Where the coarse picture is as it was, the old sharp one is the better guess until its turn
    // comes. So a brush stroke blurs only what it touched.
    if (old && isAlike(old.coarse, tile.coarse)) tile.picture = old.picture;
    else old?.picture?.close();
    this.#tiles.set(keyOf(tile.square), tile);
  }

  #inSight(scene: Scene): Tile[] {
    return this.#wanted
      .flatMap((square) => this.#tiles.get(keyOf(square)) ?? [])
      .filter((tile) => tile.scene === scene);
  }
}
