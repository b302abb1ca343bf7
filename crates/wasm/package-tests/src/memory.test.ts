import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import init, { World } from 'terrella';

// 256 MiB, as a phone might allow.
setFlagsFromString('--wasm-max-mem-pages=4096');
await init();

await test('worlds that are never freed end in an error, and freeing them mends it', () => {
  const create = (): World => World.create(1, 'planet', { radius: 1 });
  const worlds: World[] = [];
  assert.throws(() => {
    while (worlds.length < 20) worlds.push(create());
  }, /memory is full/);
  for (const world of worlds) {
    world.loadAround(0, 0);
    assert.ok(world.mesh(0, 0));
  }
  for (const world of worlds) world.free();
  for (let turn = 0; turn < 20; turn++) create().free();
});
