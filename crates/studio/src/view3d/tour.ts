// Keeps a viewer supplied with the scenery of one world around wherever it looks.
import { signal } from '@preact/signals';
import { wrap } from 'comlink';
import { failureOf, latest } from '../engine/job';
import type { WorldSource } from '../engine/world';
import { blockAt, type Point } from '../map/geometry';
import { messageOf } from '../ui';
import { keyOf, withinWorld } from './square';
import type { View3dApi } from './view3d.worker';
import { Viewer } from './viewer';

/** How long the camera rests before the scenery follows it. */
const REST_MS = 150;

export class Tour {
  readonly viewer: Viewer;
  readonly isBusy = signal(true);
  readonly fault = signal<string>();
  private readonly worker: Worker;
  private readonly ask: (source: WorldSource) => void;
  private source?: WorldSource;
  /** The block that the scenery was last asked for. */
  private place?: Point;
  private rest?: ReturnType<typeof setTimeout>;

  /** Throws where there is no WebGL 2. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly onMove: (centre: Point) => void,
  ) {
    this.viewer = new Viewer(canvas, () => {
      clearTimeout(this.rest);
      this.rest = setTimeout(() => this.follow(), REST_MS);
    });
    this.worker = new Worker(new URL('./view3d.worker.ts', import.meta.url), { type: 'module' });
    const [remote, failure] = [wrap<View3dApi>(this.worker), failureOf(this.worker)];
    let opened: WorldSource | undefined;
    this.ask = latest(async (source: WorldSource) => {
      const place = this.place ?? this.viewer.centre;
      try {
        const change = remote.look(place, source === opened ? undefined : source);
        this.viewer.show(await Promise.race([change, failure]));
        [opened, this.fault.value] = [source, undefined];
      } catch (error) {
        [opened, this.fault.value] = [undefined, messageOf(error)];
      }
      this.isBusy.value = source !== this.source || place !== this.place;
    });
  }

  /** Shows a world around a block. The block that `onMove` has just named does not move the camera. */
  show(source: WorldSource, centre: Point): void {
    const place = blockAt(withinWorld(centre));
    const hasMoved = !this.isAt(place);
    if (hasMoved)
      [this.place, this.viewer.centre] = [place, { x: place.x + 0.5, z: place.z + 0.5 }];
    if (hasMoved || source !== this.source) this.refresh(source);
  }

  end(): void {
    clearTimeout(this.rest);
    this.worker.terminate();
    this.viewer.dispose();
  }

  private follow(): void {
    const place = blockAt(this.viewer.centre);
    if (!this.source || this.isAt(place)) return;
    this.place = place;
    this.refresh(this.source);
    this.onMove({ x: place.x + 0.5, z: place.z + 0.5 });
  }

  private isAt(place: Point): boolean {
    return this.place !== undefined && keyOf(place) === keyOf(this.place);
  }

  private refresh(source: WorldSource): void {
    [this.source, this.isBusy.value] = [source, true];
    this.ask(source);
  }
}
