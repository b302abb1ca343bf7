// Works out which columns an export takes, and whether its format can hold them.
import type { ExportLimits } from 'terrella/design';
import { EDGE, type Area } from '../map/geometry';

/** What the designer has asked for. */
export interface Wanted {
  area: Area;
  /** An area in sight may be cut down to fit. One that was chosen is taken whole or not at all. */
  isChosen: boolean;
  /** Blocks to a sample, or none to follow the map's. */
  step: number | undefined;
  /** Blocks to a pixel of the map. */
  mapStep: number;
}

export interface Fit extends ExportLimits {
  /** What its samples are called, such as "pixels". */
  samples: string;
  /** The side that is taken from the middle of the sight, if that is larger and there is no step. */
  usualSide?: number;
  /** The samples along a side, if the result must be a square. */
  square?: number;
}

export interface Plan {
  area: Area;
  step: number;
  /** The samples across and down. */
  size: [number, number];
  /** Whether it is only the middle of the sight. */
  isCut: boolean;
  refusal?: string;
}

export function count(number: number): string {
  return number.toLocaleString('en');
}

/** An area of this size with the same middle, moved into the world if it reaches out of it. */
function aroundMiddle(area: Area, width: number, depth: number): Area {
  const first = (at: number, side: number, newSide: number): number =>
    Math.max(Math.min(at + Math.floor((side - newSide) / 2), EDGE - newSide), -EDGE);
  return { x: first(area.x, area.width, width), z: first(area.z, area.depth, depth), width, depth };
}

function stepFor({ area, isChosen, step, mapStep }: Wanted, fit: Fit): number {
  const [short, long] = [Math.min(area.width, area.depth), Math.max(area.width, area.depth)];
  if (!fit.takesStep) return 1;
  if (fit.square) {
    const gaps = fit.square - 1;
    return Math.max(isChosen ? Math.ceil((long - 1) / gaps) : Math.floor(short / gaps), 1);
  }
  return step ?? Math.max(Math.round(mapStep), Math.ceil(long / fit.mostSamples));
}

export function plan(wanted: Wanted, fit: Fit): Plan {
  const step = stepFor(wanted, fit);
  let { area } = wanted;
  let isCut = false;
  if (fit.square) {
    const side = (fit.square - 1) * step + 1;
    area = aroundMiddle(area, side, side);
  } else if (!wanted.isChosen) {
    const most = (fit.usualSide ?? fit.mostSamples) * step;
    isCut = Math.max(area.width, area.depth) > most;
    area = aroundMiddle(area, Math.min(area.width, most), Math.min(area.depth, most));
  }
  const size: Plan['size'] = [Math.ceil(area.width / step), Math.ceil(area.depth / step)];
  if (Math.max(...size) <= fit.mostSamples) return { area, step, size, isCut };
  const remedy = fit.takesStep ? 'a smaller area or a coarser scale' : 'a smaller area';
  const refusal =
    `That is ${size.map(count).join(' × ')} ${fit.samples}, and the studio makes at most ` +
    `${count(fit.mostSamples)} a side. Choose ${remedy}. The terrella command goes further.`;
  return { area, step, size, isCut, refusal };
}
