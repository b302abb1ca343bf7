import { expose } from 'comlink';
import { buildFolder, checkVox, readImage } from 'terrella/design';
import { init } from '../engine/load';
import type { Changes, Files } from '../project/content';
import { applyStroke } from './apply';
import type { Stroke } from './stroke';

const ready = init();

const api = {
  async stroke(files: Files, seed: string, stroke: Stroke): Promise<Changes> {
    await ready;
    return applyStroke(files, seed, stroke);
  },

  /** What is wrong with `after` that was not with `before`, in the reader's words. */
  async newFault(before: Files, after: Files): Promise<string | undefined> {
    await ready;
    const { faults } = buildFolder(after, true);
    if (faults.length === 0) return undefined;
    const old = buildFolder(before, true).faults;
    if (faults.length <= old.length) return undefined;
    return faults.find(({ message }) => old.every((fault) => fault.message !== message))?.message;
  },

  /** The pixels across a height map and down it. */
  async heightMapSize(png: Uint8Array): Promise<[number, number]> {
    await ready;
    const { width, rows } = readImage(png, 'height_image', []);
    return [width, rows];
  },

  async checkModel(vox: Uint8Array): Promise<void> {
    await ready;
    checkVox(vox);
  },
};

export type PaintApi = typeof api;

expose(api);
