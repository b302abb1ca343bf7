// What the panel draws on the map: the frame of an export, and the chunks that a player has changed.
import { effect, signal } from '@preact/signals';
import Feature from 'ol/Feature';
import { always } from 'ol/events/condition';
import MultiPolygon from 'ol/geom/MultiPolygon';
import Polygon, { fromExtent } from 'ol/geom/Polygon';
import DragBox from 'ol/interaction/DragBox';
import VectorLayer from 'ol/layer/Vector';
import VectorSource from 'ol/source/Vector';
import { Fill, Stroke, Style } from 'ol/style';
import { map, sight, toArea, toExtent, type Area } from '../map/map';
import { chosenArea, planned } from './choices';
import { contents } from './saves';

const CHUNK_BLOCKS = 16;
const FRAME = [
  new Style({ stroke: new Stroke({ color: 'rgb(15 25 35 / 0.55)', width: 4 }) }),
  new Style({ stroke: new Stroke({ color: 'white', width: 2 }) }),
];
const SHADE = new Style({ fill: new Fill({ color: 'rgb(15 25 35 / 0.35)' }) });
const EDITS = new Style({ stroke: new Stroke({ color: '#8a36cc', width: 1.5 }) });

/** Whether a drag on the map chooses the area, rather than moving the map. */
export const isChoosing = signal(false);
export const marksEdits = signal(true);

function ringOf(area: Area): number[][] {
  return fromExtent(toExtent(area)).getCoordinates()[0] ?? [];
}

/** Keeps a layer on the map that shows what `features` gives. It returns how to take that off. */
function draw(features: () => Feature[]): () => void {
  const source = new VectorSource({ useSpatialIndex: false });
  const layer = new VectorLayer({
    source,
    zIndex: 20,
    updateWhileInteracting: true,
    updateWhileAnimating: true,
  });
  map.addLayer(layer);
  const stop = effect(() => {
    source.clear(true);
    source.addFeatures(features());
  });
  return () => {
    stop();
    map.removeLayer(layer);
  };
}

function styled(geometry: Polygon | MultiPolygon, style: Style | Style[]): Feature {
  const feature = new Feature(geometry);
  feature.setStyle(style);
  return feature;
}

/** Frames the area of the export, unless that is simply all that is in sight. */
export function drawFrame(): () => void {
  return draw(() => {
    const [{ area }, seen] = [planned.value, sight.value.area];
    if (!chosenArea.value && area.width === seen.width && area.depth === seen.depth) return [];
    // Far enough that no move of the map shows its edge, and near enough for a canvas's numbers.
    const reach = 64 * Math.max(seen.width, seen.depth) + Math.max(area.width, area.depth);
    const around = { x: seen.x - reach, z: seen.z - reach, width: 2 * reach, depth: 2 * reach };
    const ring = ringOf(area);
    return [styled(new Polygon([ringOf(around), ring]), SHADE), styled(new Polygon([ring]), FRAME)];
  });
}

export function drawEdits(): () => void {
  return draw(() => {
    const corners = marksEdits.value ? (contents.value?.chunks ?? []) : [];
    const squares = Array.from({ length: corners.length / 2 }, (_, at) => {
      const [x = 0, z = 0] = [corners[2 * at], corners[2 * at + 1]];
      return [ringOf({ x, z, width: CHUNK_BLOCKS, depth: CHUNK_BLOCKS })];
    });
    return squares.length > 0 ? [styled(new MultiPolygon(squares), EDITS)] : [];
  });
}

/** Has the next drag on the map choose the area. It returns how to stop waiting for that. */
export function chooseByDrag(): () => void {
  const box = new DragBox({ condition: always, className: 'take-box' });
  const viewport = map.getViewport();
  box.on('boxend', () => {
    chosenArea.value = toArea(box.getGeometry().getExtent());
    isChoosing.value = false;
  });
  map.addInteraction(box);
  viewport?.classList.add('take-choosing');
  return () => {
    map.removeInteraction(box);
    viewport?.classList.remove('take-choosing');
  };
}
