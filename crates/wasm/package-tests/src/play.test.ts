// A world as a game drives it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { Horizon, World, type ChunkMesh, type Geometry } from 'terrella';
import initDesign, * as design from 'terrella/design';
import { nameAt } from './desk.js';

function loaded(): World {
  const world = World.create(7, 'planet', { radius: 2 });
  world.loadAround(8, 8);
  return world;
}

function meshOf(world: World, skipCaves = false): ChunkMesh {
  return world.mesh(0, 0, { skipCaves }) ?? assert.fail('the chunk is not resident');
}

/** The vertices at or above a height, each with its place and its lamp light. */
function above({ positions, light }: Geometry, y: number): { at: string; lamp: number }[] {
  return Array.from({ length: positions.length / 3 }, (_, vertex) => 3 * vertex)
    .filter((start) => positions[start + 1] >= y)
    .map((start) => ({ at: positions.subarray(start, start + 3).join(), lamp: light[start + 1] }));
}

await test('ticks load the square within their budgets, and keep fractions of the time', () => {
  const world = World.create(7, 'continent', { radius: 3 });
  let ticks = 0;
  do world.tick(-0.5, 100.5, 0.25, 2000);
  while (++ticks % 4 !== 0 || !world.isLoaded);
  assert.ok(ticks > 8);
  assert.equal(world.clockMs, ticks / 4);
  assert.deepEqual(world.centre, { x: -1, z: 6 });
  assert.deepEqual([world.chunkState(2, 9), world.chunkState(3, 9)], ['resident', 'outside']);
  assert.deepEqual([world.block(48, 0, 100), world.tile(48, 100)], [undefined, undefined]);
  assert.equal(world.block(0, -1, 100), undefined);
});

await test('edits show in blocks, tiles and rays, and outlast a walk away', () => {
  const world = loaded();
  while (world.takeChangedTiles());
  world.setBlock(3.9, 120, 5, 'Planks');
  assert.deepEqual(world.takeChangedTiles(), { x: 3, z: 5, width: 1, depth: 1 });
  assert.equal(world.tile(3, 5)?.height, 121);
  assert.equal(
    world.chunkBlocks(0, 0)?.[(5 * 16 + 3) * world.height + 120],
    world.blockId('planks'),
  );
  assert.deepEqual(world.pick({ x: 9.5, y: 120.5, z: 5.5 }, { x: -3, y: 0, z: 0 }, 6), {
    block: { x: 3, y: 120, z: 5 },
    face: 'east',
    adjacent: { x: 4, y: 120, z: 5 },
  });
  world.setBlock(1, 120, 1, 'sign', 'west');
  world.setSign(1, 120, 1, 'Köln →');

  world.tick(5000, 5000, 600_000, 1e7);
  assert.equal(world.chunkState(0, 0), 'outside');
  world.loadAround(8, 8);
  assert.deepEqual([world.sign(1, 120, 1), world.facing(1, 120, 1)], ['Köln →', 'west']);
  world.resetBlock(3, 120, 5);
  assert.equal(nameAt(world, 3, 120, 5), 'air');
});

await test('a mesh has the corners of a new block, and the light of a lamp in the next chunk', () => {
  const world = loaded();
  while (world.takeStaleMesh());
  world.setBlock(14, 120, 8, 'planks');
  const corners = above(meshOf(world).opaque, 120);
  assert.deepEqual([corners.length, new Set(corners.map(({ at }) => at)).size], [24, 8]);
  assert.ok(corners.some(({ at }) => at === '15,121,9'));
  assert.ok(corners.every(({ lamp }) => lamp === 0));

  while (world.takeStaleMesh());
  world.setBlock(20, 120, 8, 'torch', 'up');
  const stale = [];
  for (let chunk; (chunk = world.takeStaleMesh());) stale.push(`${chunk.x},${chunk.z}`);
  assert.ok(stale.includes('0,0'));
  assert.ok(above(meshOf(world).opaque, 120).some(({ lamp }) => lamp > 100));
  assert.equal(world.mesh(9, 9), undefined);
});

await test('a view from above leaves out a closed cave, and keeps it once it is dug open', () => {
  const world = loaded();
  world.fill(0, 1, 0, 15, 12, 15, 'stone');
  const count = (): number[] =>
    [false, true].map((skip) => meshOf(world, skip).opaque.indices.length);
  const [all, outdoors] = count();
  world.setBlock(8, 6, 8, 'air');
  assert.deepEqual(count(), [all + 36, outdoors]);
  world.fill(8, 6, 8, 8, 127, 8, 'air');
  const floor = above(meshOf(world, true).opaque, 6).map(({ at }) => at);
  assert.ok(floor.includes('8,6,8'));
});

await test('the horizon covers its reach around the chunks', () => {
  const horizon = new Horizon(loaded(), { reach: 512, detail: 1 });
  horizon.leaveOut({ x: -2, z: -2 }, { x: 2, z: 2 });
  while (!horizon.tick(8, 8));
  const distances = [];
  for (let tract; (tract = horizon.takeStaleMesh());) {
    const { corner, positions } = tract;
    for (let at = 0; at < positions.length; at += 3) {
      const [x, z] = [corner.x + positions[at] - 8, corner.z + positions[at + 2] - 8];
      distances.push(Math.max(Math.abs(x), Math.abs(z)));
    }
  }
  distances.sort((a, b) => a - b);
  assert.ok(distances[0] >= 32 && distances[0] <= 40);
  assert.ok(distances[distances.length - 1] >= 512);
});

await test('a worker and the entry for designers make the same world', async () => {
  const script = `import init, { World } from '${import.meta.resolve('terrella')}';
    import { parentPort } from 'node:worker_threads';
    await init();
    const world = World.create(7, 'planet', { radius: 2 });
    world.loadAround(8, 8);
    const { opaque } = world.mesh(0, 0);
    parentPort.postMessage(opaque, Object.values(opaque).map((array) => array.buffer));`;
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(script)}`));
  assert.deepEqual(await once(worker, 'message'), [meshOf(loaded()).opaque]);

  await initDesign();
  const world = design.World.create(7, design.presetBytes('planet'), { radius: 0 });
  world.loadAround(0, 0);
  assert.deepEqual(world.chunkBlocks(0, 0), loaded().chunkBlocks(0, 0));
});
