import { sourceFiles } from 'terrella/design';
import type { Files } from '../project/content';

/**
 * The files as a worker gets them. Those that no build reads may be large, so they are empty, but they keep their
 * names, so that no new file takes one.
 */
export function sources(files: Files): Files {
  const [read, empty] = [new Set(sourceFiles(files)), new Uint8Array()];
  return new Map([...files].map(([path, bytes]) => [path, read.has(path) ? bytes : empty]));
}
