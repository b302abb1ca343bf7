// What each tool does from a press to its release, whether by mouse, pen, finger or key.

import type { Line } from 'terrella/design';
import { sources } from '../engine/sources';
import { currentSight, type Point } from '../map/map';
import { project } from '../project/store';
import { sayError } from '../ui';
import { change, onWorker } from './change';
import { addLine, addPin, changeItem, itemBounds, pairOf, pointOf, type Values } from './items';
import { simplified } from './line';
import * as state from './state';
import { distanceToSegment, type Dab, type Stroke } from './stroke';
import { eraserOf, sectionOf, type BrushTool } from './tools';
import { dragged, hideTrace, hideTraceAfter, showTrace } from './traces';

export interface Gesture {
  move(to: Dab): void;
  end(): void;
  cancel(): void;
}

/** In pixels of the screen: how near a press has to come to hit something, and how far it has to move to be a drag. */
const HIT = 14;
const SLIP = 5;

export const LINE_COLOURS = { river: '#1668c4', road: '#7a4a1e' };

function pixelsBetween(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.z - other.z) / currentSight().step;
}

/** Undefined if the press is left to the map, which then pans. */
export function begin(at: Dab, isPenEraser = false): Gesture | undefined {
  const tool = state.tool.peek();
  if (state.isBrushTool(tool)) return brushStroke(tool, at, isPenEraser);
  if (tool === 'river' || tool === 'road') return lineStroke(tool, at);
  const hit = itemAt(at);
  if (hit) state.selection.value = hit;
  return hit && itemDrag(hit, at);
}

/** A press that did not move, and that no gesture took. */
export function tap(at: Point): void {
  if (state.tool.peek() === 'pin') addPin(at, state.newPinKind.peek()).catch(sayError);
  else state.selection.value = undefined;
}

function brushStroke(tool: BrushTool, first: Dab, isPenEraser: boolean): Gesture {
  const brush = isPenEraser ? eraserOf(tool) : state.brushOf(tool);
  const biome = state.biome.peek();
  const path: [Dab, ...Dab[]] = [first];
  const radius = Math.max((state.size.peek() * currentSight().step) / 2, 1);
  const { mode } = brush;
  const stroke: Stroke = {
    section: sectionOf(tool),
    mode,
    path,
    radius,
    strength: state.strengthOf(brush),
    biome: biome?.name,
  };
  const colour = mode === 'fill' && biome ? biome.colour : brush.colour;
  let last = first;
  const show = (): void =>
    showTrace(stroke, { path: [...path, last], width: 2 * radius, colour, isSoft: true });
  show();
  return {
    move(to) {
      last = to;
      const kept = path.at(-1) ?? first;
      if (Math.hypot(to.x - kept.x, to.z - kept.z) >= radius / 4) path.push(to);
      show();
    },
    end() {
      if (last !== path.at(-1)) path.push(last);
      const made = change({
        label: brush.does,
        needsSecondEdition: tool !== 'biome' && mode !== 'erase',
        make: (files) =>
          onWorker((api) => api.stroke(sources(files), project.peek()?.seed ?? '', stroke)),
      });
      hideTraceAfter(stroke, made);
    },
    cancel: () => hideTrace(stroke),
  };
}

/** A drag draws a line freehand. Taps set its points one by one, until the last is tapped again. */
function lineStroke(section: Line['section'], first: Point): Gesture {
  const before = state.draft.peek();
  const path = [first];
  const last = before.at(-1);
  state.draft.value = [...before, first];
  return {
    move(to) {
      if (path.length === 1 && pixelsBetween(first, to) < 2 * SLIP) return;
      path.push(to);
      state.draft.value = [...before, ...path];
    },
    end() {
      const isRepeat =
        path.length === 1 && last !== undefined && pixelsBetween(first, last) < 2 * SLIP;
      state.draft.value = isRepeat
        ? before
        : [...before, ...simplified(path, 3 * currentSight().step)];
      if (isRepeat || (path.length > 1 && !last)) finishLine(section);
    },
    cancel: () => (state.draft.value = before),
  };
}

export function finishLine(section: Line['section']): void {
  const path = state.draft.peek();
  if (path.length < 2) return;
  state.draft.value = [];
  showTrace(path, { path, width: 0, colour: LINE_COLOURS[section], isSoft: false });
  hideTraceAfter(path, addLine(section, path));
}

function nearest<T>(things: readonly T[], pixels: (thing: T) => number): T | undefined {
  return things
    .filter((thing) => pixels(thing) <= HIT)
    .sort((one, other) => pixels(one) - pixels(other))[0];
}

/** Pins come before lines. A picture is hit only while it is selected, or it would keep the map from being moved. */
export function itemAt(at: Point): state.Item | undefined {
  const items = state.items.peek();
  const pin = nearest(items, (item) =>
    item.section === 'pin' ? pixelsBetween(at, pointOf(item.at)) : Infinity,
  );
  if (pin || state.tool.peek() === 'pin') return pin;
  const toLine = ({ points }: Line): number =>
    points.map(pointOf).reduce((least, to, step, all) => {
      return Math.min(
        least,
        distanceToSegment(all[step - 1] ?? to, to, at.x, at.z) / currentSight().step,
      );
    }, Infinity);
  const line = nearest(items.filter(state.isLine), toLine);
  const selected = state.selected.peek();
  if (line || !selected || !state.isImage(selected)) return line;
  const { west, east, north, south } = itemBounds(selected);
  return at.x >= west && at.x <= east && at.z >= north && at.z <= south ? selected : undefined;
}

/** Moves a pin, a picture, a line, or the point of a line that was pressed. */
function itemDrag(item: state.Item, from: Point): Gesture {
  const held = state.isLine(item)
    ? nearest(item.points, (point) => pixelsBetween(from, pointOf(point)))
    : undefined;
  let values: Values | undefined;
  return {
    move(to) {
      if (!values && pixelsBetween(from, to) < SLIP) return;
      const moved = ([x, z]: [number, number]): [number, number] =>
        pairOf({ x: x + 0.5 + to.x - from.x, z: z + 0.5 + to.z - from.z });
      if (state.isLine(item))
        values = { points: item.points.map((at) => (held && at !== held ? at : moved(at))) };
      else if (state.isImage(item)) values = { origin: moved(item.origin) };
      else values = { at: moved(item.at) };
      dragged.value = { ...item, ...values };
    },
    end() {
      if (!values) return;
      const shown = dragged.peek();
      changeItem(item, 'move', values)
        .catch(sayError)
        .finally(() => {
          if (dragged.peek() === shown) dragged.value = undefined;
        });
    },
    cancel: () => (dragged.value = undefined),
  };
}
