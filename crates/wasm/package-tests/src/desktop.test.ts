// The package and the desktop make the same worlds, and open each other's saves.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { World, presetNames, seedOf } from 'terrella';
import { blocksCsv, golden, md5, nameAt, pathOf, terrella } from './desk.js';

await test('every preset has the blocks that the command line prints', () => {
  assert.equal(presetNames().length, 6);
  for (const preset of presetNames()) {
    const world = World.create('salt', preset, { radius: 2 });
    const { x, z } = world.spawn();
    const chosen = `--seed salt --preset ${preset}`;
    assert.equal(`${x},${z}\n`, terrella(`locate ${chosen} spawn`));
    const printed = terrella(`blocks ${chosen} --origin ${x - 16},${z - 16} --size 32x32`);
    assert.equal(md5(blocksCsv(world, x - 16, z - 16, 32)), md5(printed), preset);
    world.free();
  }
});

await test('the kept saves have the hashes that every release is held to', () => {
  const command = /^(\w+) {2}blocks --save (\S+) --origin (\S+),(\S+) --size (\d+)x\5$/gm;
  const lines = [...golden('terrain/hashes.txt').toString().matchAll(command)];
  assert.ok(lines.length >= 10);
  for (const [line, hash, file, x, z, side] of lines) {
    const world = World.open(golden(`terrain/${file}`), { radius: 2 });
    assert.equal(md5(blocksCsv(world, Number(x), Number(z), Number(side))), hash, line);
    world.free();
  }
});

await test('seeds, tiles and light are those of the command line', () => {
  assert.equal(`${seedOf('snow')}\n`, terrella('seed snow'));
  assert.deepEqual([-7, 2n ** 63n - 1n].map(seedOf), ['-7', '9223372036854775807']);

  const world = World.create(7, 'continent', { radius: 2 });
  const { x, z } = world.spawn();
  world.loadAround(x, z);
  const area = `--seed 7 --origin ${x},${z}`;
  const rows = (line: string): string[][] =>
    terrella(line)
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(','));
  const biomes = world.biomeKinds();
  assert.deepEqual(
    world.tiles(x, z, 24, 20).map((tile) => {
      assert.ok(tile);
      const { height, water, terrain, biome, feature } = tile;
      return [height, water ?? '', terrain, biomes[biome].name, feature ?? ''].map(String);
    }),
    rows(`map ${area} --size 24x20 --format csv`).map((row) => [...row.slice(2, 6), row[7]]),
  );
  for (const [x, y, z, , sky, lamp] of rows(`blocks ${area} --size 3x3 --light`)) {
    const light = world.light(Number(x), Number(y), Number(z));
    assert.deepEqual(light, { sky: Number(sky), lamp: Number(lamp) });
  }
});

await test('the command line opens and edits a save, and the package opens the result', () => {
  const world = World.create('salt', 'planet', { radius: 1 });
  world.loadAround(0, 0);
  world.fill(-2, 100, -2, 2, 103, 2, 'planks');
  world.setRecord(9, Uint8Array.of(1, 2, 3));
  writeFileSync(pathOf('web.sav'), world.save());
  terrella('save check web.sav');
  const printed = terrella('blocks --save web.sav --origin -4,-4 --size 8x8');
  assert.match(printed, /^2,103,2,planks$/m);
  assert.equal(blocksCsv(world, -4, -4, 8), printed);

  writeFileSync(pathOf('edits.csv'), 'x,y,z,block\n0,110,0,log\n');
  terrella('save edit web.sav edits.csv');
  const again = World.open(readFileSync(pathOf('web.sav')), { radius: 1 });
  again.loadAround(0, 0);
  assert.deepEqual([nameAt(again, 0, 110, 0), nameAt(again, 0, 103, 0)], ['log', 'planks']);
  assert.deepEqual(again.record(9), Uint8Array.of(1, 2, 3));
});

await test("a chip's image stays one, and keeps its other slots and dimensions", () => {
  for (const medium of ['sram:32K', 'nor:64K']) {
    const file = `${medium.slice(0, 3)}.sav`;
    terrella(`save new ${file} --seed 1 --preset classic --medium ${medium}`);
    terrella(`save new ${file} --seed 2 --preset cells --slot 3`);
    terrella(`save new ${file} --slot 3 --dimension 2 --preset patchwork`);
    const image = readFileSync(pathOf(file));
    const world = World.open(image, { radius: 1, slot: 3, dimension: 2 });
    world.loadAround(0, 0);
    // Enough commits to fill a half of the chip, so that it is compacted.
    for (let turn = 0; turn < 800; turn++) {
      world.setBlock(turn % 16, 60, 0, turn % 3 === 0 ? 'air' : 'log');
      world.save();
    }
    writeFileSync(pathOf(file), world.save());
    assert.equal(world.save().length, image.length);
    terrella(`save check ${file}`);
    const printed = terrella(
      `blocks --save ${file} --slot 3 --dimension 2 --origin 0,0 --size 16x16`,
    );
    assert.equal(blocksCsv(world, 0, 0, 16), printed);
    assert.equal(World.open(world.save(), { radius: 0 }).seed, '1');
  }
});

await test('saves of the first format open with their blocks and records', () => {
  const rows = golden('format-1/blocks.csv').toString().trim().split('\n').slice(1);
  for (const file of ['file.sav', 'sram.sav', 'nor.sav']) {
    const world = World.open(golden(`format-1/${file}`), { radius: 0 });
    assert.equal(new TextDecoder().decode(world.record(200)), 'saved 3 times');
    for (const row of rows) {
      const [x, y, z] = row.split(',').map(Number);
      world.loadAround(x, z);
      const found = [x, y, z, nameAt(world, x, y, z), world.facing(x, y, z)];
      assert.ok(row.startsWith(found.join()), `${file}: ${row}`);
    }
    world.free();
  }
});

await test('a built blueprint makes the world that its folder does', () => {
  terrella('blueprint new drowned --preset classic');
  const settings = pathOf('drowned/blueprint.toml');
  const text = readFileSync(settings, 'utf8');
  writeFileSync(settings, text.replace(/^level = \d+/m, 'level = 50'));
  terrella('blueprint build drowned -o drowned.bin');
  const world = World.create(3, readFileSync(pathOf('drowned.bin')), { radius: 1 });
  const printed = terrella('blocks --seed 3 --blueprint drowned --origin 0,0 --size 8x8');
  assert.match(printed, /,49,\d+,water$/m);
  assert.equal(blocksCsv(world, 0, 0, 8), printed);
});
