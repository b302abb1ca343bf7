// Hands the map's presses and keys to the tools.

import DragPan from 'ol/interaction/DragPan';
import Interaction from 'ol/interaction/Interaction';
import type MapBrowserEvent from 'ol/MapBrowserEvent';
import { unByKey } from 'ol/Observable';
import { currentSight, map, toPoint } from '../map/map';
import { sayError } from '../ui';
import { begin, itemAt, tap, type Gesture } from './gestures';
import { removeItem } from './items';
import { draft, selected, selection, tool } from './state';
import type { Dab } from './stroke';
import { cursor } from './traces';

const MIDDLE_BUTTON = 1;
const PEN_ERASER_BUTTON = 5;

let gesture: Gesture | undefined;
/** The pointer that makes the gesture, or the key. */
let owner: number | 'Enter' | undefined;
let isSpaceDown = false;
/** The press of a second finger that ended a gesture. The map's own panning missed the first. */
let interruption: Event | undefined;

function stop(how: 'end' | 'cancel'): void {
  const stopped = gesture;
  gesture = undefined;
  stopped?.[how]();
}

function dabOf({ coordinate, originalEvent }: MapBrowserEvent<PointerEvent>): Dab {
  // An ordinary hand presses about half as hard as a pen can tell.
  const isPen = originalEvent.pointerType === 'pen';
  return {
    ...toPoint(coordinate),
    pressure: isPen ? Math.min(0.3 + 1.4 * originalEvent.pressure, 1) : 1,
  };
}

function isPicking(): boolean {
  return tool.peek() === 'select' || tool.peek() === 'pin';
}

/** Returns whether the map's own interactions get the event too. */
function onPointer(event: MapBrowserEvent<PointerEvent>): boolean {
  const { button, pointerId, pointerType } = event.originalEvent;
  const isOwn = gesture !== undefined && owner === pointerId;
  switch (event.type) {
    case 'pointerdown':
      if (gesture) {
        // A second finger means to move the map. A hand that rests beside a pen means nothing.
        if (event.activePointers?.some((pointer) => pointer.pointerType !== 'touch')) return false;
        stop('cancel');
        interruption = event.originalEvent;
      } else if (!isSpaceDown && (button === 0 || button === PEN_ERASER_BUTTON)) {
        if (pointerType === 'touch' && (event.activePointers?.length ?? 1) > 1) return true;
        gesture = begin(dabOf(event), button === PEN_ERASER_BUTTON);
        owner = pointerId;
        map.getTargetElement()?.focus({ preventScroll: true });
      }
      return !gesture;
    case 'pointerdrag':
      if (isOwn) gesture?.move(dabOf(event));
      if (gesture) event.originalEvent.preventDefault();
      return !gesture;
    case 'pointerup':
      if (isOwn) stop(event.originalEvent.type === 'pointercancel' ? 'cancel' : 'end');
      return true;
    case 'pointermove':
      cursor.value = pointerType === 'touch' ? undefined : toPoint(event.coordinate);
      map
        .getViewport()
        ?.classList.toggle('over-item', isPicking() && itemAt(dabOf(event)) !== undefined);
      return true;
    case 'click':
      if (isPicking() && !isSpaceDown && !itemAt(dabOf(event))) tap(dabOf(event));
      return true;
    default:
      // Two quick dabs do not zoom.
      return event.type !== 'dblclick' || tool.peek() === 'select';
  }
}

function centre(): Dab {
  return { ...currentSight().centre, pressure: 1 };
}

/** Enter is the button of a pointer that stays in the middle of the map, which the arrow keys move under it. */
function onKeyDown(event: KeyboardEvent): void {
  // The focus is often still on a tool when the designer reaches for the map.
  if (event.key === ' ') isSpaceDown = true;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target !== map.getTargetElement())
    return;
  const item = selected.peek();
  if (event.key.startsWith('Arrow') || event.key === 'Enter') cursor.value = centre();
  if (event.key === 'Enter') {
    if (event.repeat || gesture) return;
    gesture = begin(centre());
    owner = 'Enter';
    if (!gesture) tap(centre());
  } else if (event.key === 'Escape') {
    stop('cancel');
    draft.value = [];
    selection.value = undefined;
  } else if (event.key === 'Backspace' || event.key === 'Delete') {
    if (draft.peek().length > 0) draft.value = draft.peek().slice(0, -1);
    else if (item) removeItem(item).catch(sayError);
  } else {
    return;
  }
  event.preventDefault();
}

function onKeyUp({ key }: KeyboardEvent): void {
  if (key === ' ') isSpaceDown = false;
  if (key === owner) stop('end');
}

function onViewMoved(): void {
  if (owner === 'Enter') gesture?.move(centre());
  if (map.getTargetElement()?.matches(':focus-visible:not(:hover)') || owner === 'Enter')
    cursor.value = centre();
}

/** Gives the map's input to the tools, and returns what ends that. */
export function takeInput(): () => void {
  const tools = new Interaction({
    handleEvent: (event) => onPointer(event as MapBrowserEvent<PointerEvent>),
  });
  const pan = new DragPan({
    condition: ({ originalEvent }) =>
      originalEvent === interruption || (originalEvent as PointerEvent).button === MIDDLE_BUTTON,
  });
  map.addInteraction(pan);
  map.addInteraction(tools);
  const moved = map.getView().on('change:center', onViewMoved);
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', onKeyUp, { signal });
  const release = (): void => {
    isSpaceDown = false;
    stop('end');
  };
  addEventListener('blur', release, { signal });
  map.getViewport()?.addEventListener('pointerleave', () => (cursor.value = undefined), { signal });
  return () => {
    stop('cancel');
    listening.abort();
    unByKey(moved);
    map.removeInteraction(tools);
    map.removeInteraction(pan);
    map.getViewport()?.classList.remove('over-item');
  };
}
