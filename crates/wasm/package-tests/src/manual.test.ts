// The samples in the package's README and in the manual run as they stand.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from './desk.js';

const THREE = pathToFileURL(join(ROOT, 'crates/studio/node_modules/three/build/three.module.js'));

/** Runs all of a page's samples as one program, and gives what that prints. */
function run(page: string | URL): string {
  const samples = [...readFileSync(page, 'utf8').matchAll(/^```js\n(.*?)^```/gms)];
  const program = samples.map(([, sample]) => sample).join('');
  const input = program.replace("'three'", `'${THREE.href}'`);
  return execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
}

await test("the README's sample", () => {
  assert.equal(run(new URL('README.md', import.meta.resolve('terrella/package.json'))), 'log\n');
});

await test("the manual's samples", () => {
  assert.match(run(join(ROOT, 'docs/javascript.md')), /^standing on \w+\nlight 14 at the torch\n$/);
});
