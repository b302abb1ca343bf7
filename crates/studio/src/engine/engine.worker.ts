// Builds blueprints, and draws and searches one world at a time.
import { expose, transfer } from 'comlink';
import { buildFolder, type Area, type Atlas, type Layer, type Wish } from 'terrella/design';
import { init } from './load';
import type { Point } from '../map/geometry';
import { openWorld, type WorldSource } from './open';

/** A square of `size` pixels of `step` blocks each, from its north-western block. */
export interface Square extends Point {
  step: number;
  size: number;
}

const ready = init();
let opened: Promise<Atlas> | undefined;

function atlas(): Promise<Atlas> {
  return opened ?? Promise.reject(new Error('No world is open.'));
}

function image(pixels: Uint8ClampedArray, size: number): ImageData {
  return new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, size);
}

const engine = {
  async build(files: ReadonlyMap<string, Uint8Array>, draft: boolean) {
    await ready;
    return buildFolder(files, draft);
  },

  /** The calls that follow are about this world, and fail if it does not open. */
  open(source: WorldSource) {
    opened?.then(
      (old) => old.free(),
      () => undefined,
    );
    opened = ready.then(() => openWorld(source));
  },

  async coarse(layer: Layer, squares: Square[]) {
    const world = await atlas();
    return squares.map((square) => {
      const { pixels, size } = world.coarseTile(
        layer,
        square.x,
        square.z,
        square.step,
        square.size,
      );
      return { square, coarse: image(pixels, size) };
    });
  },

  async sharp(layer: Layer, { x, z, step, size }: Square) {
    const pixels = (await atlas()).tile(layer, x, z, step, size);
    const picture = await createImageBitmap(image(pixels, size));
    return transfer(picture, [picture]);
  },

  labels: async (area: Area, step: number) => (await atlas()).labels(area, step),
  column: async ({ x, z }: Point) => (await atlas()).column(x, z),
  facts: async () => (await atlas()).facts(),
  legend: async (layer: Layer) => (await atlas()).legend(layer),
  spawn: async () => (await atlas()).spawn(),
  locate: async (what: string, near: Point) => (await atlas()).locate(what, near),
  findSeeds: async (wishes: Wish[], first: number, count: number) =>
    (await atlas()).findSeeds(wishes, first, count),
};

export type Engine = typeof engine;

expose(engine);
