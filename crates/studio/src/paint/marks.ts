// Draws the pins, lines, frames, traces and the brush over the map.

import { effect } from '@preact/signals';
import { asArray } from 'ol/color';
import Feature from 'ol/Feature';
import type Geometry from 'ol/geom/Geometry';
import LineString from 'ol/geom/LineString';
import MultiPoint from 'ol/geom/MultiPoint';
import { fromExtent } from 'ol/geom/Polygon';
import VectorLayer from 'ol/layer/Vector';
import VectorSource from 'ol/source/Vector';
import { Circle, Fill, Stroke, Style } from 'ol/style';
import type { StyleLike } from 'ol/style/Style';
import { map, toCoordinate, type Point } from '../map/map';
import { LINE_COLOURS } from './gestures';
import { itemBounds, pointOf } from './items';
import * as state from './state';
import { cursor, dragged, traces, type Trace } from './traces';

const INK = '#1c2630';
const PIN = '#d1342b';
const CHOSEN = '#ffd23f';
/** A soft trace is made of strokes of these widths, one over the other. */
const SOFT_WIDTHS = [0.9, 0.78, 0.66, 0.54, 0.42, 0.3];

function mark(geometry: Geometry, style: StyleLike): Feature {
  const feature = new Feature(geometry);
  feature.setStyle(style);
  return feature;
}

function pen(color: string | number[], width: number, lineDash?: number[]): Style {
  return new Style({ stroke: new Stroke({ color, width, lineDash }) });
}

function dots(
  points: readonly Point[],
  radius: number,
  fill: string | undefined,
  rim: string,
  width = 2,
): Feature {
  const stroke = new Stroke({ color: rim, width });
  const image = new Circle({ radius, stroke, fill: fill ? new Fill({ color: fill }) : undefined });
  return mark(new MultiPoint(points.map(toCoordinate)), new Style({ image }));
}

function line(points: readonly Point[], colour: string, rim = 'white'): Feature {
  return mark(new LineString(points.map(toCoordinate)), [pen(rim, 5), pen(colour, 2.5)]);
}

function traceMark({ path, width, colour, isSoft }: Trace): Feature {
  if (!isSoft) return line(path, colour);
  const color = [...asArray(colour).slice(0, 3), 0.17];
  return mark(new LineString(path.map(toCoordinate)), (_, step) => {
    // A line without length is not drawn, so the first dab is a dot.
    const isDot = path.every(
      ({ x, z }) => Math.hypot(x - (path[0]?.x ?? 0), z - (path[0]?.z ?? 0)) < 2 * step,
    );
    const geometry = new MultiPoint(path.slice(0, 1).map(toCoordinate));
    return SOFT_WIDTHS.map((share) => (share * width) / step).map((pixels) =>
      isDot
        ? new Style({
            geometry,
            image: new Circle({ radius: Math.min(pixels / 2, 1000), fill: new Fill({ color }) }),
          })
        : pen(color, pixels),
    );
  });
}

function itemMarks(item: state.Item, isChosen: boolean): Feature[] {
  if (state.isLine(item)) {
    const [points, colour] = [item.points.map(pointOf), LINE_COLOURS[item.section]];
    if (isChosen) return [line(points, colour, CHOSEN), dots(points, 5, 'white', colour)];
    return [mark(new LineString(points.map(toCoordinate)), pen(colour, 1.5, [2, 6]))];
  }
  if (state.isImage(item)) {
    const { west, south, east, north } = itemBounds(item);
    return isChosen
      ? [mark(fromExtent([west, -south, east, -north]), [pen(INK, 3), pen(CHOSEN, 2, [8, 6])])]
      : [];
  }
  const middle = { x: item.at[0] + 0.5, z: item.at[1] + 0.5 };
  return [dots([middle], isChosen ? 8 : 6, PIN, isChosen ? CHOSEN : 'white', isChosen ? 3 : 2)];
}

function allItems(): Feature[] {
  return state.items.value.flatMap((item) => {
    const shown = dragged.value && state.isSameItem(item, dragged.value) ? dragged.value : item;
    return itemMarks(shown, state.isSameItem(item, state.selection.value));
  });
}

function workInProgress(): Feature[] {
  const [tool, draft] = [state.tool.value, state.draft.value];
  const marks = [...traces.value.values()].map(traceMark);
  if (draft.length > 0 && (tool === 'river' || tool === 'road')) {
    marks.push(line(cursor.value ? [...draft, cursor.value] : draft, LINE_COLOURS[tool]));
    marks.push(dots([...draft.slice(0, 1), ...draft.slice(-1)], 5, 'white', LINE_COLOURS[tool]));
  }
  return marks;
}

function brushRing(): Feature[] {
  const at = cursor.value;
  if (!at || !state.isBrushTool(state.tool.value)) return [];
  const radius = state.size.value / 2;
  return [
    dots([at], radius, undefined, 'rgba(0, 0, 0, 0.45)', 3),
    dots([at], radius, undefined, 'white', 1.5),
  ];
}

/** Shows the marks on the map, and returns what takes them off. */
export function showMarks(): () => void {
  const source = new VectorSource({ useSpatialIndex: false });
  const layer = new VectorLayer({
    source,
    zIndex: 20,
    className: 'ol-layer paint-marks',
    renderBuffer: state.SIZES.max,
    updateWhileAnimating: true,
    updateWhileInteracting: true,
  });
  map.addLayer(layer);
  const stops = [allItems, workInProgress, brushRing].map((marksOf) =>
    effect(() => {
      const marks = marksOf();
      source.addFeatures(marks);
      return () => source.removeFeatures(marks);
    }),
  );
  return () => {
    stops.forEach((stop) => stop());
    map.removeLayer(layer);
  };
}
