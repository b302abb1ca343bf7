import { useSignal } from '@preact/signals';
import { Minus, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { openPanel } from '../app/panels';
import { building, faults, shown, shownSave } from '../engine/world';
import { Banner, Button, IconButton } from '../ui';
import { currentSight, map, sight, STEPS, zoomBy } from './map';
import { drawing, drawn } from './terrain';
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

/** Says so if the map is not the project as it stands. */
function Caveat(): VNode | null {
  if (shownSave.value) {
    return (
      <Banner>
        <p>
          This is the save <b>{shownSave.value.name}</b>.
        </p>
        <Button kind="primary" onClick={() => (shownSave.value = undefined)}>
          Back to my world
        </Button>
      </Banner>
    );
  }
  if (faults.value.length === 0) return null;
  return (
    <Banner>
      {shown.value
        ? 'The world has a fault, so this is its last good map.'
        : 'The world has a fault, and cannot be drawn.'}
      {openPanel.value !== 'tune' && (
        <Button onClick={() => (openPanel.value = 'tune')}>Show the fault</Button>
      )}
    </Banner>
  );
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
        aria-busy={isBusy}
      />
      <div class="map-centre" />
      {isBusy && <div class="map-busy" />}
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
      <Caveat />
    </div>
  );
}
