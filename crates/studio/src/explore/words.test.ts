import { expect, test } from 'vitest';
import { readPoint } from './words';

test.each(['-30,90', ' -30 90 ', '(−30; 90)', 'x=-30 z=90', 'X: -30, Z: +90', '-29.5, 90.7'])(
  '%s is the block -30, 90',
  (text) => expect(readPoint(text)).toEqual({ x: -30, z: 90 }),
);

test.each(['', '30', '1, 2, 3', '1,000, 2,000', 'Port 7'])('"%s" is no point', (text) => {
  expect(readPoint(text)).toBeUndefined();
});
