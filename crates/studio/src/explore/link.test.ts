import { expect, test } from 'vitest';
import { MOST_CHARACTERS, readLink, writeLink, type Link } from './link';

test('a link reads back as it was written', () => {
  const link: Link = {
    seed: 'salt & snow, #2 = 100% + ü',
    preset: 'continent',
    name: '<b>Isle</b>',
    view: { centre: { x: -(2 ** 30), z: 90 }, step: 0.03125 },
    layer: 'height',
    settings: { 'water.level': 70, seed: '7', 'world.size': [512, 256], on: true, gone: null },
  };
  expect(readLink(writeLink(link))).toEqual(link);
});

test('a typed link needs only a seed, and no quotes around words', () => {
  expect(readLink('seed=7&set.water.block=lava&utm_source=chat')).toEqual({
    seed: '7',
    preset: 'planet',
    settings: { 'water.block': 'lava' },
  });
});

test.each([
  ['preset=planet', 'no seed'],
  ['seed=+', 'no seed'],
  ['seed=7&at=1,2', 'not in the world'],
  ['seed=7&at=1,,2', 'not in the world'],
  ['seed=7&at=1e10,0,1', 'not in the world'],
  ['seed=7&at=0,0,0', 'not in the world'],
  ['seed=7&set.a={"b":1}', "no setting's value"],
  ['seed=7&set.a=[[1]]', "no setting's value"],
])('%s is refused', (text, reason) => {
  expect(() => readLink(text)).toThrow(reason);
});

test('an oversized link is refused', () => {
  const longest = 'seed='.padEnd(MOST_CHARACTERS, '7');
  expect(readLink(longest).seed).toHaveLength(MOST_CHARACTERS - 5);
  expect(() => readLink(`${longest}7`)).toThrow('over 16,384 characters');
});
