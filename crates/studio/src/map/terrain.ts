// Keeps the map's picture up with the world and the view: coarse first, then names, then sharp.
// The marks `coarse` and `sharp` are for the benchmark and the browser's profiler.
import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { Pool, type Task } from '../engine/pool';
import { shown, type WorldSource } from '../engine/world';
import { sayError } from '../ui';
import { tileLayer } from './canvas';
import { LABEL_SQUARE_SIZE, Labels } from './labels';
import { currentSight, map, toPoint, type Point } from './map';
import { layer, showLabels } from './options';
import { cover, samplingStep } from './squares';
import { TILE_SIZE, Tiles, type Scene } from './tiles';

const tiles = new Tiles();
export const labels = new Labels();

const newest = computed(() => shown.value && { source: shown.value, layer: layer.value });
/** The scene that is being drawn, and the last that failed. */
let scene: Scene | undefined;
let failed: Scene | undefined;

const covering = signal<Scene>();
const isResting = signal(false);

/** The world whose picture, coarse or sharp, last covered the view. */
export const drawn: ReadonlySignal<WorldSource | undefined> = computed(
  () => covering.value?.source,
);

/** Whether the map has yet to get sharp. */
export const drawing = computed(() => !isResting.value);

const sharpShare = signal(0);
/** How far it has got, from 0 to 1. */
export const progress: ReadonlySignal<number> = sharpShare;

const land = tileLayer(tiles, () => scene);
map.addLayer(land);
map.addLayer(labels.layer);

/** Tiles that arrive within this time are drawn together, which leaves the CPU to the workers. */
const REDRAW_MS = 100;
let redrawing: number | undefined;

function redraw(): void {
  clearTimeout(redrawing);
  redrawing = undefined;
  land.changed();
  sharpShare.value = scene ? tiles.progress(scene) : 0;
}

function redrawSoon(): void {
  redrawing ??= window.setTimeout(redraw, REDRAW_MS);
}

function isDraft(source: WorldSource): boolean {
  return source.kind === 'design' && source.isDraft === true;
}

function isOtherSeed(one: WorldSource, other: WorldSource): boolean {
  return one.kind === 'design' && other.kind === 'design' ? one.seed !== other.seed : one !== other;
}

/** Where the pointer last let go since the map has moved. A brush's work is wanted there first. */
let touched: Point | undefined;

function wantSight(): void {
  const { area, centre, step } = currentSight();
  const squares = (size: number): ReturnType<typeof cover> =>
    cover(area, touched ?? centre, samplingStep(step), size);
  tiles.want(squares(TILE_SIZE));
  labels.want(scene?.source, showLabels.value ? squares(LABEL_SQUARE_SIZE) : []);
}

/**
 * Moves on to the newest scene once the present one covers the view. If it did so at once, a
 * slider in motion would only ever redraw the middle of the map.
 */
function advance(): void {
  const isCovered = scene !== undefined && tiles.covers(scene);
  if (isCovered && covering.value !== scene) {
    tiles.drop((tile) => tile.scene !== scene);
    covering.value = scene;
    performance.mark('coarse');
    redraw();
  }
  const next = newest.value;
  if (next === scene) return;
  const isOtherWorld = !scene || !next || isOtherSeed(scene.source, next.source);
  if (!isOtherWorld && !isCovered && scene !== failed) return;
  if (isOtherWorld) labels.clear();
  scene = next;
  wantSight();
}

/** From this far, finding the names takes as long as drawing the land. */
const FAR_STEP = 90;

function nextDetail(present: Scene): Task | undefined {
  return currentSight().step < FAR_STEP
    ? (labels.next() ?? tiles.nextSharp(present))
    : (tiles.nextSharp(present) ?? labels.next());
}

function nextTask(): Task | undefined {
  advance();
  const present = scene;
  if (!present || present === failed) return undefined;
  const isFinal = present === newest.value && !isDraft(present.source);
  const task = tiles.nextCoarse(present) ?? (isFinal ? nextDetail(present) : undefined);
  if (!task) return undefined;
  isResting.value = false;
  return (station) =>
    task(station).then(redrawSoon, (error: unknown) => {
      failed = present;
      sayError(error);
    });
}

function rest(): void {
  if (!scene || isResting.value) return;
  redraw();
  isResting.value = true;
  if (!isDraft(scene.source)) performance.mark('sharp');
}

const pool = new Pool(nextTask, rest);

function refresh(): void {
  wantSight();
  pool.wake();
}

map.on('change:size', refresh);
map.getView().on('propertychange', () => {
  touched = undefined;
  refresh();
});
map.getViewport()?.addEventListener('pointerup', (event) => {
  touched = toPoint(map.getEventCoordinate(event));
});
newest.subscribe(refresh);
showLabels.subscribe((isShown) => {
  labels.layer.setVisible(isShown);
  refresh();
});
