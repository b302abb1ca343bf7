// The buttons at the top of the map, and the 3D view that one of them lays over it.
import { effect, signal } from '@preact/signals';
import { Box, Flag, Map as MapIcon } from 'lucide-preact';
import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { openPanel } from '../app/panels';
import { desk } from '../engine/workers';
import { design, shown, shownSave } from '../engine/world';
import { blockAt, goTo, map, sight } from '../map/map';
import { Button, IconButton, sayError } from '../ui';
import type { View3dProps } from '../view3d';
import { visit } from './marker';

export const is3d = signal(false);

// Brushes work on the flat map.
effect(() => {
  if (openPanel.value === 'paint') is3d.value = false;
});

export async function visitSpawn(): Promise<void> {
  if (shown.value) visit(await desk.ask(shown.value, (engine) => engine.spawn()));
}

function Frame(): VNode {
  const [View, setView] = useState<ComponentType<View3dProps>>();
  useEffect(() => {
    import('../view3d').then(({ View3d }) => setView(() => View3d), sayError);
    // The keyboard must not reach what is covered.
    const covered = map.getTargetElement()?.parentElement;
    covered?.setAttribute('inert', '');
    return () => covered?.removeAttribute('inert');
  }, []);
  const source = shownSave.value ?? design.value;
  return (
    <div class="frame-3d">
      {View && source && (
        <View source={source} centre={blockAt(sight.value.centre)} onMove={goTo} />
      )}
    </div>
  );
}

export function Frame3d(): VNode {
  return (
    <>
      {is3d.value && <Frame />}
      <div class="map-buttons views">
        <IconButton icon={Flag} label="Go to the spawn point" onClick={() => void visitSpawn()} />
        <Button
          kind="quiet"
          icon={is3d.value ? MapIcon : Box}
          onClick={() => (is3d.value = !is3d.value)}
        >
          {is3d.value ? 'Map' : '3D'}
        </Button>
      </div>
    </>
  );
}
