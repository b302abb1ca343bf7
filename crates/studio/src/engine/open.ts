import { Atlas } from 'terrella/design';
import { init } from './load';

/** All that a worker needs to make a world. */
export type WorldSource = DesignSource | SaveSource;

export interface DesignSource {
  kind: 'design';
  blueprint: Uint8Array;
  seed: string;
  /** Whether the rivers, towns and roads of painted land are still missing. */
  isDraft?: boolean;
}

export interface SaveSource {
  kind: 'save';
  name: string;
  save: Uint8Array;
  slot: number;
  dimension: number;
  /** Built blueprints with the control images that a chip's save only names. */
  images: Uint8Array[];
}

/** For use on a worker. Free the atlas after use, unless the worker ends. */
export async function openWorld(source: WorldSource): Promise<Atlas> {
  await init();
  return source.kind === 'design'
    ? new Atlas(source.blueprint, source.seed)
    : Atlas.fromSave(source.save, source.slot, source.dimension, source.images);
}
