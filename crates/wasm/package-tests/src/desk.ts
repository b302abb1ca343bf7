// What the tests share: the command line, and worlds written out as it writes them.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import init, { type World } from 'terrella';

await init();

export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const COMMAND = process.env.TERRELLA ?? join(ROOT, 'target/debug/terrella');
const FOLDER = mkdtempSync(join(tmpdir(), 'terrella-'));
process.on('exit', () => rmSync(FOLDER, { recursive: true }));

/** A file in the folder that the command line runs in. */
export function pathOf(name: string): string {
  return join(FOLDER, name);
}

export function terrella(line: string): string {
  const options = { cwd: FOLDER, encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  return execFileSync(COMMAND, line.split(' '), options);
}

export function golden(name: string): Buffer {
  return readFileSync(join(ROOT, 'golden', name));
}

export function md5(text: string): string {
  return createHash('md5').update(text).digest('hex');
}

export function nameAt(world: World, x: number, y: number, z: number): string {
  return world.blockKinds()[world.block(x, y, z) ?? NaN].name;
}

/** What `terrella blocks` prints for a square, which has to fit the world's radius. */
export function blocksCsv(world: World, west: number, north: number, side: number): string {
  world.loadAround(west + side / 2, north + side / 2);
  const [kinds, rows] = [world.blockKinds(), ['x,y,z,block\n']];
  for (let z = north; z < north + side; z++) {
    for (let x = west; x < west + side; x++) {
      for (let y = 0; y < world.height; y++) {
        const id = world.block(x, y, z) ?? NaN;
        if (id !== 0) rows.push(`${x},${y},${z},${kinds[id].name}\n`);
      }
    }
  }
  return rows.join('');
}
