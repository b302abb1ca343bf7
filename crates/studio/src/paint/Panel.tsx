import {
  Box,
  Droplets,
  Image,
  MapPin,
  Mountain,
  MousePointer2,
  Route,
  Thermometer,
  Trees,
  Waves,
  type LucideIcon,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { shownSave } from '../engine/world';
import { is3d } from '../explore/Frame3d';
import { map } from '../map/map';
import { layer } from '../map/options';
import { Choice, FileButton, Hint, Notice, Row, sayError, Section } from '../ui';
import { bringHeightMap, bringModel } from './bring';
import { takeInput } from './input';
import { ItemEditor } from './ItemEditor';
import { ItemLists } from './ItemLists';
import { showMarks } from './marks';
import { chooseTool, selected, tool } from './state';
import { ToolOptions } from './ToolOptions';
import type { Tool } from './tools';
import './paint.css';

const TOOLS: { value: Tool; label: string; icon: LucideIcon }[] = [
  { value: 'height', label: 'Height', icon: Mountain },
  { value: 'biome', label: 'Biome', icon: Trees },
  { value: 'temperature', label: 'Temperature', icon: Thermometer },
  { value: 'moisture', label: 'Moisture', icon: Droplets },
  { value: 'river', label: 'River', icon: Waves },
  { value: 'road', label: 'Road', icon: Route },
  { value: 'pin', label: 'Pin', icon: MapPin },
  { value: 'select', label: 'Select', icon: MousePointer2 },
];

export function Panel(): VNode {
  if (shownSave.value) {
    return <Notice>The map shows a player’s save. Go back to your world to paint it.</Notice>;
  }
  return <Painting />;
}

/** Gives the map the tool's cursor, and the layer that the tool paints. */
function suitMapTo(chosen: Tool): () => void {
  const dataset = map.getViewport()?.dataset ?? {};
  dataset.tool = chosen;
  const before = layer.peek();
  const isClimate = chosen === 'temperature' || chosen === 'moisture';
  if (isClimate) layer.value = chosen;
  return () => {
    delete dataset.tool;
    if (isClimate && layer.peek() === chosen) layer.value = before;
  };
}

function Painting(): VNode {
  useEffect(showMarks, []);
  useLayoutEffect(takeInput, []);
  useEffect(() => suitMapTo(tool.value), [tool.value]);
  const picked = (bring: (file: File) => Promise<void>) => (files: File[]) => {
    for (const file of files) bring(file).catch(sayError);
  };
  return (
    <div class="paint-panel">
      <div class="section paint-tools">
        {is3d.value && (
          <Notice>These tools work on the map. Switch back from 3D to use them.</Notice>
        )}
        <Choice label="Tool" value={tool.value} options={TOOLS} onChange={chooseTool} />
        <Hint>
          To move the map, use two fingers or hold <kbd>Space</kbd>. Without a pointer, go to the
          map, steer with the arrow keys and press or hold <kbd>Enter</kbd>.
        </Hint>
      </div>
      <div class="paint-options">
        <ToolOptions />
        {selected.value && (
          <ItemEditor
            key={`${selected.value.section}${selected.value.index}`}
            item={selected.value}
          />
        )}
      </div>
      <div class="paint-lists">
        <ItemLists />
        <Section title="Bring in your own">
          <Row>
            <FileButton icon={Image} accept=".png" onFiles={picked(bringHeightMap)}>
              Height map…
            </FileButton>
            <FileButton icon={Box} accept=".vox" onFiles={picked(bringModel)}>
              Model…
            </FileButton>
          </Row>
          <Hint>
            A grey PNG in which white is high, or a MagicaVoxel .vox file. You can also drop one on
            the map.
          </Hint>
        </Section>
      </div>
    </div>
  );
}
