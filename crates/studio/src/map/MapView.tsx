import { useSignal } from '@preact/signals';
import { Minus, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { building, faults, shown } from '../engine/world';
import { IconButton } from '../ui';
import { currentSight, map, moving, sight, STEPS, zoomBy } from './map';
import { drawing, drawn, progress } from './terrain';
import './map.css';

/** The longest that the scale's bar gets, in pixels. */
const SCALE_PIXELS = 140;

function Scale(): VNode {
  const step = useSignal(currentSight().step);
  useEffect(() => {
    const follow = (): void => void (step.value = currentSight().step);
    map.getView().on('change:resolution', follow);
    return () => map.getView().un('change:resolution', follow);
  }, []);
  const most = SCALE_PIXELS * step.value;
  const power = 10 ** Math.floor(Math.log10(most));
  const blocks = power * ([5, 2].find((times) => times * power <= most) ?? 1);
  return (
    <div class="scale">
      {blocks.toLocaleString('en')} blocks
      <span style={{ width: `${blocks / step.value}px` }} />
    </div>
  );
}

function Busy(): VNode {
  const share = drawn.value === shown.value ? progress.value : 0;
  return <div class="map-busy" style={{ width: `${5 + 95 * share}%` }} />;
}

export function MapView(): VNode {
  const target = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => map.setTarget(target.current ?? undefined), []);
  const isEmpty = !shown.value && faults.value.length > 0;
  const isBusy = !isEmpty && (building.value || drawing.value || drawn.value !== shown.value);
  return (
    <div class="map-frame" data-empty={isEmpty}>
      <div
        ref={target}
        class="map"
        tabIndex={0}
        role="application"
        aria-label="Map"
        aria-description="The arrow keys move it, and plus and minus zoom."
        aria-busy={isBusy || moving.value}
      />
      <div class="map-centre" />
      {isBusy && <Busy />}
      {isBusy && !drawn.value && <p class="map-waiting">Making the world…</p>}
      <div class="map-buttons zoom">
        <IconButton
          icon={Plus}
          label="Zoom in"
          disabled={sight.value.step <= STEPS.least}
          onClick={() => zoomBy(1)}
        />
        <IconButton
          icon={Minus}
          label="Zoom out"
          disabled={sight.value.step >= STEPS.most}
          onClick={() => zoomBy(-1)}
        />
      </div>
      <Scale />
    </div>
  );
}
