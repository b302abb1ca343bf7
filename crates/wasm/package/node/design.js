// Node cannot fetch a file, so the module is read from disk.
import { readFile } from 'node:fs/promises';
import { URL } from 'node:url';
import load from '../dist/design.js';

export * from '../dist/design.js';

export default function init(options) {
  const file = new URL('../dist/design_bg.wasm', import.meta.url);
  return load(options ?? { module_or_path: readFile(file) });
}
