import { Minus, Moon, Plus, RotateCcw, RotateCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import type { WorldSource } from '../engine/world';
import type { Point } from '../map/geometry';
import { IconButton, Notice } from '../ui';
import { Tour } from './tour';
import './view3d.css';

export interface View3dProps {
  source: WorldSource;
  /** The block that the camera orbits. */
  centre: Point;
  /** Hears where the user has taken the camera. */
  onMove: (centre: Point) => void;
}

const TURN = Math.PI / 8;
const ZOOM = 1.4;
const ZOOM_KEYS: Partial<Record<string, number>> = { '+': 1 / ZOOM, '=': 1 / ZOOM, '-': ZOOM };
const NO_WEBGL = 'The 3D view needs WebGL 2, which this browser lacks or has turned off.';

/** The place in sight, block by block, within the far land around it. It fills its parent. */
export function View3d({ source, centre: { x, z }, onMove }: View3dProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [tour, setTour] = useState<Tour | 'unsupported'>();
  const [isNight, setNight] = useState(false);
  const help = useId();

  useEffect(() => {
    try {
      const tour = new Tour(canvas.current as HTMLCanvasElement, onMove);
      setTour(tour);
      return () => tour.end();
    } catch {
      setTour('unsupported');
    }
  }, [onMove]);
  const running = tour instanceof Tour ? tour : undefined;
  useEffect(() => running?.show(source, { x, z }), [running, source, x, z]);
  useEffect(() => running?.viewer.setNight(isNight), [running, isNight]);

  const orbit = (radians: number, factor: number): void => running?.viewer.orbit(radians, factor);
  const fault = tour === 'unsupported' ? NO_WEBGL : running?.fault.value;
  const isBusy = tour === undefined || running?.isBusy.value === true;
  return (
    <div class="view3d">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="3D view"
        aria-describedby={help}
        aria-busy={isBusy}
        onPointerDown={({ currentTarget }) => currentTarget.focus()}
        onKeyDown={(event) => {
          const factor = event.ctrlKey || event.metaKey ? undefined : ZOOM_KEYS[event.key];
          if (factor) orbit(0, factor);
          // The map under the view has the same keys.
          if (factor ?? event.key.startsWith('Arrow')) event.stopPropagation();
        }}
      />
      {isBusy && <div class="map-busy" />}
      {fault && <Notice kind="error">{fault}</Notice>}
      <p class="view3d-help" id={help}>
        <span class="for-mouse">Drag to turn, right-drag or arrows to move, scroll to zoom.</span>
        <span class="for-touch">Drag to turn. Two fingers move and zoom.</span>
        <span class="unseen"> Shift and the arrows turn, and plus and minus zoom.</span>
      </p>
      <div class="map-buttons view3d-buttons">
        <IconButton
          icon={Moon}
          label="Night"
          pressed={isNight}
          onClick={() => setNight(!isNight)}
        />
        <IconButton icon={RotateCcw} label="Turn left" onClick={() => orbit(TURN, 1)} />
        <IconButton icon={RotateCw} label="Turn right" onClick={() => orbit(-TURN, 1)} />
        <IconButton icon={Plus} label="Come closer" onClick={() => orbit(0, 1 / ZOOM)} />
        <IconButton icon={Minus} label="Move away" onClick={() => orbit(0, ZOOM)} />
      </div>
    </div>
  );
}
