// Names on the map. Workers find them square by square, and OpenLayers keeps them apart.
import { containsXY } from 'ol/extent';
import Feature from 'ol/Feature';
import PointGeometry from 'ol/geom/Point';
import VectorLayer from 'ol/layer/Vector';
import VectorSource from 'ol/source/Vector';
import type { Label } from 'terrella/design';
import type { Square } from '../engine/engine.worker';
import type { WorldSource } from '../engine/open';
import type { Task } from '../engine/pool';
import { toCoordinate, toExtent } from './geometry';
import { labelStyle } from './label-style';
import { areaOf, keyOf } from './squares';

export const LABEL_SQUARE_SIZE = 256;

/** After this many squares, those out of sight are forgotten. */
const MOST_SQUARES = 1024;

function toFeature(label: Label): Feature {
  const geometry = new PointGeometry(toCoordinate({ x: label.x + 0.5, z: label.z + 0.5 }));
  const feature = new Feature({ geometry, label });
  feature.setStyle(labelStyle(label));
  return feature;
}

function labelOf(feature: { get: (key: string) => unknown }): Label {
  return feature.get('label') as Label;
}

export class Labels {
  readonly #features = new VectorSource();
  readonly layer = new VectorLayer({
    source: this.#features,
    zIndex: 10,
    declutter: true,
    renderBuffer: 200,
    renderOrder: (one, other) => labelOf(one).rank - labelOf(other).rank,
  });
  #source: WorldSource | undefined;
  #wanted: Square[] = [];
  /** The squares of the present world and step that have been started. */
  #started = new Set<string>();

  /** Every name that is known now. */
  all(): Label[] {
    return this.#features.getFeatures().map(labelOf);
  }

  clear(): void {
    this.#features.clear();
    this.#started = new Set();
  }

  /** Sets the squares in sight. Their names stay until new ones take their place. */
  want(source: WorldSource | undefined, squares: Square[]): void {
    const isSame = source === this.#source && squares[0]?.step === this.#wanted[0]?.step;
    this.#source = source;
    this.#wanted = squares;
    if (isSame && this.#started.size < MOST_SQUARES) return;
    this.#started = new Set();
    this.#remove((label) => !squares.some((square) => holds(square, label)));
  }

  next(): Task | undefined {
    const [source, started] = [this.#source, this.#started];
    const square = this.#wanted.find((square) => !started.has(keyOf(square)));
    if (!source || !square) return undefined;
    started.add(keyOf(square));
    return async (station) => {
      const found = await station.ask(source, (engine) =>
        engine.labels(areaOf(square), square.step),
      );
      if (started !== this.#started) return;
      this.#remove((label) => holds(square, label));
      this.#features.addFeatures(found.map(toFeature));
    };
  }

  #remove(isUnwanted: (label: Label) => boolean): void {
    const all = this.#features.getFeatures();
    this.#features.removeFeatures(all.filter((feature) => isUnwanted(labelOf(feature))));
  }
}

function holds(square: Square, { x, z }: Label): boolean {
  return containsXY(toExtent(areaOf(square)), ...toCoordinate({ x: x + 0.5, z: z + 0.5 }));
}
