import { signal } from '@preact/signals';
import type { Layer } from 'terrella/design';

export const LAYER_NAMES: Record<Layer, string> = {
  map: 'Terrain',
  height: 'Height',
  biome: 'Biomes',
  temperature: 'Temperature',
  moisture: 'Moisture',
  cells: 'Cells',
};

export const layer = signal<Layer>('map');
export const showLabels = signal(true);

export function isLayer(name: string | undefined): name is Layer {
  return name !== undefined && Object.hasOwn(LAYER_NAMES, name);
}
