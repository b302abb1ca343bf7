// Generates, lights and meshes the place in sight, and sends the page what it does not have yet.
import { expose, transfer } from 'comlink';
import { Horizon, World, type ChunkMesh, type TractMesh } from 'terrella/design';
import { init } from '../engine/load';
import type { WorldSource } from '../engine/world';
import type { Point } from '../map/geometry';
import { CHUNK_SIDE, NEAR_CHUNKS, REACH, keyOf, squareAround } from './square';

/** What turns the last scenery into that around a new centre. */
export interface SceneryChange {
  /** Whether it is another world, of which nothing can be kept. */
  isNewWorld: boolean;
  /** The y of the ground or the water at the centre. */
  surface: number;
  /** The chunk in the middle of the square, and the colour of the block at the centre. */
  floor: { middle: Point; colour: number[] };
  /** For each kind of block, 1 if it is a plant. */
  plants: Uint8Array;
  added: { chunk: Point; mesh: ChunkMesh }[];
  removed: string[];
  tracts: TractMesh[];
}

interface Opened {
  world: World;
  horizon: Horizon;
  /** The chunks whose meshes the page has. */
  sent: Set<string>;
}

let opened: Opened | undefined;
const ready = init();

function open(source: WorldSource): Opened {
  // A chunk's faces and light depend on its neighbours, so one more ring is loaded than is drawn.
  const radius = NEAR_CHUNKS + 1;
  const world =
    source.kind === 'design'
      ? World.create(source.seed, source.blueprint, { radius })
      : World.open(source.save, {
          radius,
          slot: source.slot,
          dimension: source.dimension,
          known: source.images,
        });
  return { world, horizon: new Horizon(world, { reach: REACH, detail: 2 }), sent: new Set() };
}

function moveTo({ world, horizon, sent }: Opened, { x, z }: Point): SceneryChange {
  const isNewWorld = sent.size === 0;
  world.loadAround(x, z);
  const middle = { x: Math.floor(x / CHUNK_SIDE), z: Math.floor(z / CHUNK_SIDE) };
  const square = squareAround(middle);
  const wanted = new Set(square.map(keyOf));
  const removed = [...sent].filter((key) => !wanted.has(key));
  const added = square.flatMap((chunk) => {
    const mesh = !sent.has(keyOf(chunk)) && world.mesh(chunk.x, chunk.z, { skipCaves: true });
    return mesh ? [{ chunk, mesh }] : [];
  });
  for (const key of removed) sent.delete(key);
  for (const { chunk } of added) sent.add(keyOf(chunk));

  horizon.leaveOut(square[0] ?? middle, square.at(-1) ?? middle);
  while (!horizon.tick(x, z));
  const tracts = [];
  for (let tract; (tract = horizon.takeStaleMesh());) tracts.push(tract);

  const [tile, kinds] = [world.tile(x, z), world.blockKinds()];
  const surface = tile?.water ?? tile?.height ?? 0;
  const floor = { middle, colour: kinds[tile?.top ?? 0]?.colour ?? [] };
  const plants = Uint8Array.from(kinds, ({ shape }) => Number(shape === 'plant'));
  return { isNewWorld, surface, floor, plants, added, removed, tracts };
}

function buffersOf(value: unknown): ArrayBufferLike[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  return typeof value === 'object' && value ? Object.values(value).flatMap(buffersOf) : [];
}

const api = {
  /** Goes to a place of the last world, or of a new one. */
  async look(centre: Point, source?: WorldSource): Promise<SceneryChange> {
    await ready;
    if (source) {
      opened?.horizon.free();
      opened?.world.free();
      opened = undefined;
      opened = open(source);
    }
    if (!opened) throw new Error('No world is open.');
    const change = moveTo(opened, centre);
    return transfer(change, buffersOf(change));
  },
};

export type View3dApi = typeof api;
expose(api);
