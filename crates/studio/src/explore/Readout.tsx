// What lies under the pointer or the finger, or else in the middle of the map.
import { computed, effect, signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { ColumnFacts } from 'terrella/design';
import { latest } from '../engine/job';
import { desk } from '../engine/workers';
import { shown, type WorldSource } from '../engine/world';
import { blockAt, map, sight, toPoint, type Point } from '../map/map';
import { inWords, writePoint } from './words';

/** The pixel that is pointed at. */
const pointer = signal<number[]>();
const reading = signal<ColumnFacts & Point & { isCentre: boolean }>();

map.on(['pointermove', 'click'], (event) => {
  if ('pixel' in event && 'dragging' in event && !event.dragging)
    pointer.value = event.pixel as number[];
});
map.on('pointerdrag', () => (pointer.value = undefined));
map.getViewport()?.addEventListener('pointerleave', ({ pointerType }) => {
  // A finger leaves after every tap.
  if (pointerType !== 'touch') pointer.value = undefined;
});
window.addEventListener('keydown', () => (pointer.value = undefined));

const place = computed(() => {
  const { centre } = sight.value;
  return blockAt(pointer.value ? toPoint(map.getCoordinateFromPixel(pointer.value)) : centre);
});

const read = latest(async ([source, point]: [WorldSource, Point]) => {
  const column = await desk.ask(source, (engine) => engine.column(point));
  reading.value = { ...column, ...point, isCentre: !pointer.peek() };
});

effect(() => {
  if (shown.value) read([shown.value, place.value]);
});

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function Readout(): VNode | null {
  if (!reading.value || !shown.value) return null;
  const { place, terrain, biome, feature, height, water, isEdited, isCentre } = reading.value;
  const ground = [terrain === 'land' ? biome : terrain, feature, isEdited && 'edited']
    .filter((name) => typeof name === 'string')
    .join(' · ');
  const rows = {
    [isCentre ? 'Middle' : 'x, z']: writePoint(reading.value),
    ...(water === undefined ? { Height: height } : { Depth: water - height }),
    Warmth: percent(reading.value.temperature),
    Moisture: percent(reading.value.moisture),
  };
  // Only the keyboard's moves are read out, since a pointer's would never stop.
  const isSpoken = isCentre && document.activeElement === map.getTargetElement();
  return (
    <section
      class="readout"
      aria-label="Under the pointer"
      aria-live={isSpoken ? 'polite' : 'off'}
      aria-atomic
    >
      <p>
        <b>{place?.name ?? inWords(ground)}</b> {place && <span>{inWords(ground)}</span>}
      </p>
      <dl>
        {Object.entries(rows).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
