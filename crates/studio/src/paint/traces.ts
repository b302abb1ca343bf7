// What the map shows of a change before the land has followed.

import { effect, signal } from '@preact/signals';
import { building, shown } from '../engine/world';
import type { Point } from '../map/geometry';
import { drawn } from '../map/terrain';
import { sayError } from '../ui';
import type { Item } from './state';

export interface Trace {
  path: readonly Point[];
  /** In blocks. */
  width: number;
  colour: string;
  isSoft: boolean;
}

/** The traces of gestures that go on, or whose land is still being made. */
export const traces = signal<ReadonlyMap<object, Trace>>(new Map());

/** An item as it will be once its drag has been stored. */
export const dragged = signal<Item>();

/** Where the brush is. */
export const cursor = signal<Point>();

export function showTrace(owner: object, trace: Trace): void {
  traces.value = new Map(traces.peek()).set(owner, trace);
}

export function hideTrace(owner: object): void {
  const rest = new Map(traces.peek());
  rest.delete(owner);
  traces.value = rest;
}

/** Hides the trace once the change has been made and the map has drawn it. */
export function hideTraceAfter(owner: object, change: Promise<void>): void {
  change
    .then(mapHasFollowed)
    .catch(sayError)
    .finally(() => hideTrace(owner));
}

function mapHasFollowed(): Promise<void> {
  const old = shown.peek();
  return new Promise((resolve) => {
    effect(function (this: { dispose: () => void }) {
      if (drawn.value !== shown.value || (shown.value === old && building.value)) return;
      this.dispose();
      resolve();
    });
  });
}
