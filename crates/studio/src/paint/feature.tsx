import type { DropHandler, Feature, Shortcut } from '../app/feature';
import type { Point } from '../map/geometry';
import { bringHeightMap, bringModel } from './bring';
import { Panel } from './Panel';
import { brushOf, chooseTool, chosenBrushes, isBrushTool, size, SIZES, tool } from './state';
import { eraserOf, type Tool } from './tools';

function oneFile(
  what: string,
  name: RegExp,
  bring: (file: File, at?: Point) => Promise<void>,
): DropHandler {
  return {
    what,
    accepts: (files) => files.length === 1 && files.every(({ path }) => name.test(path)),
    take: async ([dropped], at) => dropped && bring(dropped.file, at),
  };
}

function resize(factor: number): void {
  size.value = Math.min(Math.max(4 * Math.round((size.peek() * factor) / 4), SIZES.min), SIZES.max);
}

function toggleEraser(): void {
  const chosen = tool.peek();
  if (!isBrushTool(chosen)) return;
  const brush = brushOf(chosen).mode === 'erase' ? undefined : eraserOf(chosen);
  chosenBrushes.value = { ...chosenBrushes.peek(), [chosen]: brush };
}

const TOOL_KEYS: [key: string, tool: Tool, does: string][] = [
  ['h', 'height', 'Paint height'],
  ['b', 'biome', 'Paint biomes'],
  ['t', 'temperature', 'Paint temperature'],
  ['o', 'moisture', 'Paint moisture'],
  ['w', 'river', 'Draw rivers'],
  ['d', 'road', 'Draw roads'],
  ['p', 'pin', 'Place pins'],
  ['s', 'select', 'Select and move'],
];

const keys: Shortcut[] = [
  ...TOOL_KEYS.map(([key, chosen, does]) => ({ keys: key, does, run: () => chooseTool(chosen) })),
  { keys: 'e', does: 'Eraser on or off', run: toggleEraser },
  { keys: '[', does: 'Smaller brush', run: () => resize(0.8) },
  { keys: ']', does: 'Larger brush', run: () => resize(1.25) },
];

export const feature: Feature = {
  panel: { id: 'paint', View: Panel },
  drops: [
    oneFile('a height map (.png)', /\.png$/i, bringHeightMap),
    oneFile('a .vox model', /\.vox$/i, bringModel),
  ],
  keys: keys.map((shortcut) => ({ ...shortcut, panel: 'paint' })),
};
