// What the panel is set to export. It stays so while the panel is closed.
import { computed, signal } from '@preact/signals';
import { Box, Boxes, Grid3x3, Image, Mountain, Table, type LucideIcon } from 'lucide-preact';
import { exportLimits, type ExportFormat, type ExportRequest, type Layer } from 'terrella/design';
import { facts } from '../engine/world';
import { sight, type Area } from '../map/map';
import { plan } from './plan';

export type Kind = 'picture' | 'heights' | 'tiled' | 'gltf' | 'vox' | 'table';

export const KINDS: Record<Kind, { label: string; icon: LucideIcon; about: string }> = {
  picture: {
    label: 'Picture',
    icon: Image,
    about: 'A PNG of the map, or of one layer’s exact values.',
  },
  heights: {
    label: 'Height map',
    icon: Mountain,
    about: '16 bits for each height, for a terrain in Unity, Unreal or Godot.',
  },
  tiled: {
    label: 'Tiled',
    icon: Grid3x3,
    about: 'A map in layers for a 2D game, zipped with its tileset.',
  },
  gltf: {
    label: 'glTF',
    icon: Box,
    about: 'A 3D model for Blender or any engine, with a block as its unit.',
  },
  vox: { label: 'Voxels', icon: Boxes, about: 'Every block, as a .vox for MagicaVoxel.' },
  table: {
    label: 'Table',
    icon: Table,
    about: 'A CSV with each column’s height, water, biome and feature.',
  },
};

const FORMATS: Record<ExportFormat, { file: string; samples: string; usualSide?: number }> = {
  png: { file: 'PNG', samples: 'pixels' },
  rawHeights: { file: 'raw heights', samples: 'samples' },
  tiled: { file: 'Tiled map', samples: 'tiles', usualSide: 256 },
  surface: { file: '.glb', samples: 'samples' },
  blocks: { file: '.glb', samples: 'columns', usualSide: 128 },
  vox: { file: '.vox', samples: 'columns', usualSide: 128 },
  csv: { file: 'CSV', samples: 'samples' },
};

export const kind = signal<Kind>('picture');
export const pictureLayer = signal<Layer>('map');
export const withNames = signal(true);
export const heightsFormat = signal<'png' | 'rawHeights'>('png');
/** Unity takes only squares whose side is one more than a power of two. */
export const rawSide = signal(513);
export const tileSize = signal(16);
export const modelFormat = signal<'surface' | 'blocks'>('surface');
/** None is the world's bottom or top. */
export const lowest = signal<number>();
export const highest = signal<number>();
/** None is the place in sight. */
export const chosenArea = signal<Area>();
export const chosenStep = signal<number>();

export const format = computed((): ExportFormat => {
  const formats = {
    picture: 'png',
    heights: heightsFormat.value,
    tiled: 'tiled',
    gltf: modelFormat.value,
    vox: 'vox',
    table: 'csv',
  } as const;
  return formats[kind.value];
});

export const fit = computed(() => ({
  ...exportLimits(format.value),
  ...FORMATS[format.value],
  square: format.value === 'rawHeights' ? rawSide.value : undefined,
}));

export const planned = computed(() => {
  const area = chosenArea.value ?? sight.value.area;
  const isChosen = chosenArea.value !== undefined;
  return plan({ area, isChosen, step: chosenStep.value, mapStep: sight.value.step }, fit.value);
});

export const topY = computed(() => (facts.value?.height ?? 256) - 1);

/** The export as it is set now. Its files are named after the world. */
export function request(world: string): ExportRequest {
  const { area, step } = planned.value;
  const layer =
    kind.value === 'picture' ? pictureLayer.value : kind.value === 'heights' ? 'height' : 'map';
  return {
    format: format.value,
    area,
    step,
    name: layer === 'map' ? world : `${world}-${layer}`,
    layer,
    tileSize: tileSize.value,
    heights: [Math.min(lowest.value ?? 0, topY.value), highest.value ?? topY.value],
  };
}
