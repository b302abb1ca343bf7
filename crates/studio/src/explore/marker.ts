// The ring around the place that was last looked for.
import { effect } from '@preact/signals';
import Overlay from 'ol/Overlay';
import { shown } from '../engine/world';
import { currentSight, goTo, map, toCoordinate, type Point } from '../map/map';

/** A town's streets can be made out from this near. */
const NEAR_STEP = 0.5;

const element = Object.assign(document.createElement('div'), { className: 'marker' });
const marker = new Overlay({
  element,
  positioning: 'center-center',
  stopEvent: false,
  className: 'marker-frame',
});
map.addOverlay(marker);

effect(() => {
  if (shown.value) marker.setPosition(undefined);
});

/** Shows a block from near by, and marks it. */
export function visit({ x, z }: Point): void {
  const middle = { x: x + 0.5, z: z + 0.5 };
  goTo(middle, Math.min(currentSight().step, NEAR_STEP));
  marker.setPosition(toCoordinate(middle));
}
