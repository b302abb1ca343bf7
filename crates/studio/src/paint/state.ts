// What is chosen in the panel. None of it is part of the project.

import { computed, signal } from '@preact/signals';
import { outlineFolder, type ControlImage, type Line, type Pin } from 'terrella/design';
import type { Point } from '../map/geometry';
import { project } from '../project/store';
import { BRUSHES, type Brush, type BrushTool, type Tool } from './tools';

const files = computed(() => project.value?.files);

/** The pins, lines, pictures and biomes of the open project. */
export const outline = computed(() => files.value && outlineFolder(files.value));

export const tool = signal<Tool>('height');

/** The brush's width in pixels of the screen, so that it suits every zoom. */
export const SIZES = { min: 12, max: 320 };
export const size = signal(96);

/** For each tool, the brush that it last had. */
export const chosenBrushes = signal<Partial<Record<BrushTool, Brush>>>({});
/** By a brush's `does`. */
export const strengths = signal<Record<string, number>>({});
export const chosenBiome = signal<string>();

export const lineWidths = signal<Partial<Record<Line['section'], number>>>({});
/** The points of a line that is being drawn. */
export const draft = signal<readonly Point[]>([]);
export const newPinKind = signal('town');

export function isBrushTool(which: Tool): which is BrushTool {
  return which in BRUSHES;
}

export function brushOf(which: BrushTool): Brush {
  return chosenBrushes.value[which] ?? BRUSHES[which][0];
}

export function strengthOf(brush: Brush): number {
  return strengths.value[brush.does] ?? brush.strength;
}

export const biome = computed(() => {
  const biomes = outline.value?.biomes ?? [];
  const named = (wanted?: string): (typeof biomes)[number] | undefined =>
    biomes.find(({ name }) => name === wanted);
  // The first biome is often the sea's, which would make a poor first stroke.
  return named(chosenBiome.value) ?? named('desert') ?? biomes.at(-1);
});

/** Something on the map that can be chosen, moved and removed. */
export type Item = (Pin & { section: 'pin' }) | Line | ControlImage;

export const items = computed((): Item[] => {
  const { pins = [], lines = [], images = [] } = outline.value ?? {};
  return [...pins.map((pin) => ({ ...pin, section: 'pin' as const })), ...lines, ...images];
});

export function isLine(item: Item): item is Line {
  return item.section === 'river' || item.section === 'road';
}

export function isImage(item: Item): item is ControlImage {
  return 'file' in item;
}

export function isSameItem(
  one: Pick<Item, 'section' | 'index'>,
  other?: Pick<Item, 'section' | 'index'>,
): boolean {
  return one.section === other?.section && one.index === other.index;
}

export const selection = signal<Pick<Item, 'section' | 'index'>>();
export const selected = computed(() =>
  items.value.find((item) => isSameItem(item, selection.value)),
);

// Neither a choice nor half a line belongs to the next project.
computed(() => project.value?.id).subscribe(() => {
  selection.value = undefined;
  draft.value = [];
});

export function chooseTool(chosen: Tool): void {
  tool.value = chosen;
  draft.value = [];
  if (chosen !== 'select') selection.value = undefined;
}
