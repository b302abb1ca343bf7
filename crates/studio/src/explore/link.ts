// What a link holds, as the text after its `#`, which browsers send to no server.
import type { Value } from 'terrella/design';
import { EDGE, type Point } from '../map/geometry';

export interface Link {
  seed: string;
  preset: string;
  name?: string;
  view?: { centre: Point; step: number };
  layer?: string;
  /** Those that differ from the preset's. Null leaves a setting out. */
  settings: Record<string, Value | null>;
}

/** A link with every setting changed has about a quarter of this. */
export const MOST_CHARACTERS = 16_384;

/** Keeps the settings' names apart from the link's own. */
const SETTING = 'set.';

export function writeLink({ seed, preset, name, view, layer, settings }: Link): string {
  const parts = new URLSearchParams({ seed, preset });
  if (name) parts.set('name', name);
  if (view) {
    const { centre, step } = view;
    parts.set('at', [Math.round(centre.x), Math.round(centre.z), +step.toPrecision(4)].join());
  }
  if (layer) parts.set('layer', layer);
  for (const [key, value] of Object.entries(settings)) {
    parts.set(SETTING + key, JSON.stringify(value));
  }
  return parts.toString().replaceAll('%2C', ',');
}

function readView(text: string): Link['view'] {
  const [x = NaN, z = NaN, step = NaN, ...more] = text
    .split(',')
    .map((part) => Number(part || NaN));
  if (Math.abs(x) <= EDGE && Math.abs(z) <= EDGE && step > 0 && more.length === 0) {
    return { centre: { x, z }, step };
  }
  throw new Error('its place is not in the world');
}

function isValue(value: unknown): value is Value {
  const isPlain = (part: unknown): boolean => typeof part !== 'object';
  return Array.isArray(value) ? value.every(isPlain) : isPlain(value);
}

function readValue(key: string, text: string): Value | null {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // A word that someone typed has no quotes. The blueprint's reader judges it.
    return text;
  }
  if (value === null || isValue(value)) return value;
  throw new Error(`its ${key} is no setting's value`);
}

/** Throws the reason, in lower case, if the link is broken. */
export function readLink(text: string): Link {
  if (text.length > MOST_CHARACTERS) {
    throw new Error(`it has over ${MOST_CHARACTERS.toLocaleString('en')} characters`);
  }
  const parts = new URLSearchParams(text);
  const [seed, at] = [parts.get('seed'), parts.get('at')];
  if (!seed?.trim()) throw new Error('it has no seed');
  const settings = [...parts]
    .filter(([key]) => key.startsWith(SETTING))
    .map(([key, value]) => [key.slice(SETTING.length), value] as const)
    .map(([key, value]) => [key, readValue(key, value)] as const);
  return {
    seed,
    preset: parts.get('preset') ?? 'planet',
    name: parts.get('name') ?? undefined,
    view: at === null ? undefined : readView(at),
    layer: parts.get('layer') ?? undefined,
    settings: Object.fromEntries(settings),
  };
}
