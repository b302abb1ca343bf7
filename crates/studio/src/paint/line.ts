import LineString from 'ol/geom/LineString';
import { toCoordinate, toPoint, type Point } from '../map/geometry';

/** The few points of a freehand line that keep it within so many blocks of its course. */
export function simplified(path: readonly Point[], tolerance: number): Point[] {
  const line = new LineString(path.map(toCoordinate)).simplify(Math.max(tolerance, 1));
  return line instanceof LineString ? line.getCoordinates().map(toPoint) : [...path];
}
