import type { VNode } from 'preact';
import { faults, shown, shownSave } from '../engine/world';
import { showFaults } from '../tune/state';
import { Banner, Button } from '../ui';

/** Says so if the map is not the project as it stands. */
export function Caveat(): VNode | null {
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
      <Button onClick={showFaults}>Show the fault</Button>
    </Banner>
  );
}
