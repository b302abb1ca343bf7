import type { ImageSection } from 'terrella/design';
import type { Mode } from './stroke';

export type BrushTool = 'height' | 'biome' | 'temperature' | 'moisture';
export type Tool = 'select' | BrushTool | 'river' | 'road' | 'pin';

export interface Brush {
  mode: Mode;
  label: string;
  /** The name of its step, after the word "Undo". */
  does: string;
  hint: string;
  /** Its strength until the designer sets another. */
  strength: number;
  /** The red, green and blue of its trace, which shows until the land has followed. */
  colour: string;
}

export function sectionOf(tool: BrushTool): ImageSection {
  return `${tool}_image`;
}

export function eraserOf(tool: BrushTool): Brush {
  return BRUSHES[tool].find(({ mode }) => mode === 'erase') ?? BRUSHES[tool][0];
}

function eraser(what: string): Brush {
  const hint = `Drag over painted ${what} to get the generated one back.`;
  return {
    mode: 'erase',
    label: 'Erase',
    does: `erase painted ${what}`,
    hint,
    strength: 1,
    colour: '#ffffff',
  };
}

function climate(mode: Mode, label: string, colour: string, hint: string): Brush {
  return { mode, label, does: `make the land ${label.toLowerCase()}`, hint, strength: 0.8, colour };
}

export const BRUSHES: Record<BrushTool, readonly [Brush, ...Brush[]]> = {
  height: [
    {
      mode: 'more',
      label: 'Raise',
      does: 'raise the land',
      hint: 'Drag on the map to raise hills, or islands in the sea. Go over them again for mountains.',
      strength: 0.6,
      colour: '#f4e3bd',
    },
    {
      mode: 'less',
      label: 'Lower',
      does: 'lower the land',
      hint: 'Drag on the map to sink the land. Where it goes under the sea’s level, water fills it.',
      strength: 0.5,
      colour: '#173f73',
    },
    {
      mode: 'smooth',
      label: 'Smooth',
      does: 'smooth the land',
      hint: 'Drag over rough land to soften it. At 75% or more, rivers and towns near it are laid out anew.',
      strength: 1,
      colour: '#d9d2f2',
    },
    {
      mode: 'flatten',
      label: 'Flatten',
      does: 'flatten the land',
      hint: 'Drag to spread the height where you begin. At 75% or more, rivers and towns near it are laid out anew.',
      strength: 1,
      colour: '#cfe6c4',
    },
    eraser('height'),
  ],
  biome: [
    {
      mode: 'fill',
      label: 'Paint',
      does: 'paint a biome',
      hint: 'Choose a biome and drag on the map. A weaker brush paints it in patches.',
      strength: 1,
      colour: '#ffffff',
    },
    eraser('biome'),
  ],
  temperature: [
    climate('more', 'Warmer', '#e4572e', 'Drag to warm the land. Its biomes follow.'),
    climate('less', 'Colder', '#cdeaff', 'Drag to cool the land, as far as snow and ice.'),
    eraser('temperature'),
  ],
  moisture: [
    climate('more', 'Wetter', '#1f7a8c', 'Drag to bring rain, and with it forests and swamps.'),
    climate('less', 'Drier', '#e9c46a', 'Drag to dry the land, as far as desert.'),
    eraser('moisture'),
  ],
};
