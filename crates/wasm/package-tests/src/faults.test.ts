// Wrong input is refused with its cause, and never ends the module.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Horizon, World, presetBytes, seedOf } from 'terrella';
import { golden, nameAt } from './desk.js';

const SMALL = { radius: 1 };

function loaded(): World {
  const world = World.create(7, 'classic', SMALL);
  world.loadAround(0, 0);
  return world;
}

/** A seeded source of whole numbers below a limit. */
function dice(state: number): (limit: number) => number {
  return (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
}

/** Calls `act`, which may throw anything but a trap, and frees what it returns. */
function survive(what: string, act: () => unknown): void {
  try {
    const result = act();
    if (result instanceof World || result instanceof Horizon) result.free();
  } catch (error) {
    assert.ok(error instanceof Error && !(error instanceof WebAssembly.RuntimeError), what);
    assert.doesNotMatch(error.message, /recursive use/, what);
  }
}

await test('errors name their cause', () => {
  const world = loaded();
  const damaged = golden('terrain/classic.sav').map((byte, at) => (at === 70 ? ~byte : byte));
  const cases: [() => unknown, string, RegExp][] = [
    [() => world.setBlock(900, 1, 0, 'log'), 'NotResident', /not resident/],
    [() => world.setBlock(0, 64, 0, 'log'), 'OutOfWorld', /above its top/],
    [() => world.setBlock(0, 1, 0, 'cheese'), 'UnknownBlock', /no such block/],
    [() => world.setBlock(0, 1, 0, 2000), 'UnknownBlock', /no such block/],
    [() => world.setRecord(0, new Uint8Array(70_000)), 'RecordsFull', /records/],
    [() => world.setRecord(256, new Uint8Array(1)), 'Invalid', /id is 256, which is out of range/],
    [() => world.tick(NaN, 0, 16), 'Invalid', /x is NaN/],
    [() => world.tick(2 ** 32, 0, 16), 'Invalid', /x is 4294967296, which is out of range/],
    [() => world.tiles(0, 0, 2000, 2000), 'Invalid', /limit/],
    [() => seedOf(' '), 'EmptySeed', /seed is empty/],
    [() => seedOf(2 ** 60), 'Invalid', /out of range/],
    [() => World.create(1, 'mars' as 'planet'), 'Invalid', /no preset "mars"; there are continent/],
    [() => World.create(1, new Uint8Array(40)), 'NotABlueprint', /blueprint/],
    [() => World.create(1, 'planet', { radius: 65 }), 'Invalid', /limit is 64/],
    [() => World.open(new Uint8Array(0)), 'NoSave', /no save/],
    [() => World.open(damaged), 'Damaged', /damaged/],
    [() => World.open(world.save(), { slot: 1 }), 'NoSave', /no save/],
    [() => World.open(world.save(), { dimension: 1 }), 'NoSuchDimension', /dimension/],
    [() => World.open(new Uint8Array(2 ** 28 + 1)), 'Invalid', /over the limit of 256 MiB/],
  ];
  for (const [act, code, message] of cases) {
    assert.throws(act, { name: 'TerrellaError', code, message }, String(act));
  }
  assert.equal(world.tile(0, 0)?.edited, false);
});

await test('no arguments trap any call', () => {
  const [world, roll] = [loaded(), dice(1)];
  const horizon = new Horizon(world, { reach: 64, detail: 1 });
  const numbers = [0, 1, 5, 20, -1, 0.5, 63, 255, 256, 2 ** 30, -(2 ** 30), 2 ** 31, NaN, Infinity];
  const number = (): number => numbers[roll(roll(2) ? 4 : numbers.length)];
  const others = [undefined, null, '', 'log', 'up', '\ud800', 5n, [], {}, true, world.save()];
  const anything = (): unknown =>
    [
      number(),
      number(),
      others[roll(others.length)],
      { x: number(), y: number(), z: number(), radius: roll(2) || NaN, slot: number() },
      { reach: number(), detail: roll(2), known: others, blueprint: others[roll(others.length)] },
    ][roll(5)];
  const withNew = {
    construct: (options: object) => new Horizon(world, options),
    seedOf,
    presetBytes,
  };
  for (const [self, methods] of [
    [world, World.prototype],
    [horizon, Horizon.prototype],
    [World, World],
    [withNew, withNew],
  ]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(methods))) {
      if (typeof value !== 'function' || /^(constructor|free|__)/.test(name)) continue;
      for (let turn = 0; turn < 150; turn++) {
        const values = Array.from({ length: 7 }, turn % 2 ? anything : number);
        survive(`${name} in turn ${turn}`, () =>
          Reflect.apply(value as () => unknown, self, values),
        );
      }
      world.loadAround(0, 0);
    }
  }
  world.setBlock(0, 60, 0, 'log');
  assert.equal(nameAt(world, 0, 60, 0), 'log');
});

await test('no damage to a save or a blueprint traps', () => {
  const roll = dice(2);
  const spoilt = (bytes: Uint8Array): Uint8Array => {
    const copy = Uint8Array.from(bytes.subarray(0, roll(4) ? undefined : roll(bytes.length)));
    copy[roll(Math.min(copy.length + 1, 2000))] = roll(256);
    return copy;
  };
  for (const file of ['format-1/file.sav', 'format-1/nor.sav', 'gba-game/0.1.sav']) {
    for (let turn = 0; turn < 30; turn++) {
      survive(`${file} in turn ${turn}`, () => World.open(spoilt(golden(file)), SMALL));
      survive(`turn ${turn}`, () => World.create(1, spoilt(presetBytes('planet')), SMALL));
    }
  }
});
