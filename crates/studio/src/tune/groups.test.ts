import { expect, test } from 'vitest';
import { fullName, matches, sliderStep } from './groups';

test('a slider steps on round numbers and reaches both ends', () => {
  expect(sliderStep({ min: 0, max: 1, step: 0.0001 })).toBe(0.01);
  expect(sliderStep({ min: 0, max: 0.25, step: 0.0001 })).toBe(0.001);
  expect(sliderStep({ min: 0.0001, max: 0.25, step: 0.0001 })).toBe(0.0001);
  expect(sliderStep({ min: 0, max: 60000, step: 1 })).toBe(100);
  expect(sliderStep({ min: 4, max: 8, step: 1 })).toBe(1);
});

test('a setting is found by the words of its key and its meaning, in any order', () => {
  const row = { key: 'landform.ocean_share', meaning: 'About how much is ocean.' };
  for (const search of ['', 'Share ocean', 'ocean_share', ' much ']) {
    expect(matches(row, search), search).toBe(true);
  }
  expect(matches(row, 'ocean level')).toBe(false);
});

test('a full name says its group once', () => {
  expect(fullName({ group: 'water', name: 'level' })).toBe('Water level');
  expect(fullName({ group: 'water', name: 'water_block' })).toBe('Water block');
  expect(fullName({ group: '', name: 'edition' })).toBe('Edition');
});
