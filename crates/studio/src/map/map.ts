// The one map of the page, and where it looks.
import { signal, type ReadonlySignal } from '@preact/signals';
import { defaults as defaultInteractions } from 'ol/interaction/defaults';
import OlMap from 'ol/Map';
import Projection from 'ol/proj/Projection';
import View from 'ol/View';
import { EDGE, toArea, toCoordinate, toExtent, toPoint, type Area, type Point } from './geometry';

export * from './geometry';

/** Blocks to a pixel, at the nearest and at the farthest. */
export const STEPS = { least: 1 / 32, most: 256 };

/** What a new planet shows. */
export const HOME = { centre: { x: 0, z: 0 }, step: 8 };

const GLIDE_MS = 250;
const WORLD = [-EDGE, -EDGE, EDGE, EDGE];

const view = new View({
  projection: new Projection({ code: 'blocks', units: 'pixels', extent: WORLD }),
  extent: WORLD,
  center: toCoordinate(HOME.centre),
  resolution: HOME.step,
  minResolution: STEPS.least,
  maxResolution: STEPS.most,
  enableRotation: false,
});

export const map = new OlMap({
  view,
  controls: [],
  interactions: defaultInteractions({ altShiftDragRotate: false, pinchRotate: false }),
});

export interface Sight {
  centre: Point;
  /** Blocks to a pixel. */
  step: number;
  area: Area;
}

export function currentSight(): Sight {
  return {
    centre: toPoint(view.getCenter() ?? []),
    step: view.getResolution() ?? HOME.step,
    area: toArea(view.calculateExtent()),
  };
}

const lastSight = signal(currentSight());
map.on('moveend', () => (lastSight.value = currentSight()));

/** What the map showed when it last came to rest. */
export const sight: ReadonlySignal<Sight> = lastSight;

const isUnderWay = signal(false);
map.on(['movestart', 'moveend'], ({ type }) => (isUnderWay.value = type === 'movestart'));

/** Whether the map is gliding or being dragged. */
export const moving: ReadonlySignal<boolean> = isUnderWay;

/** Jumps, since a flight would make all the land on its way. */
export function goTo(point: Point, step?: number): void {
  view.cancelAnimations();
  if (step !== undefined) view.setResolution(step);
  view.setCenter(toCoordinate(point));
}

export function showArea(area: Area): void {
  view.fit(toExtent(area), { padding: [48, 48, 48, 48] });
}

export function zoomBy(levels: number): void {
  const resolution = view.getConstrainedResolution(currentSight().step / 2 ** levels);
  view.animate({ resolution, duration: GLIDE_MS });
}
