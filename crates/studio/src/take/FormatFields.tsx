import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { isLayer, LAYER_NAMES } from '../map/options';
import { Choice, Select, Switch } from '../ui';
import * as choices from './choices';
import { NumberField } from './NumberField';

const LAYERS = Object.keys(LAYER_NAMES)
  .filter(isLayer)
  .map((value) => ({ value, label: LAYER_NAMES[value] }));
const HEIGHT_FORMATS = [
  { value: 'png', label: 'PNG' },
  { value: 'rawHeights', label: 'Raw, for Unity' },
] as const;
const MODELS = [
  { value: 'surface', label: 'Smooth ground' },
  { value: 'blocks', label: 'Blocks' },
] as const;
const RAW_SIDES = [129, 257, 513, 1025, 2049, 4097];
const TILE_SIZES = [8, 16, 24, 32, 48, 64];

function Side(props: { label: string; chosen: Signal<number>; sides: number[] }): VNode {
  const { label, chosen, sides } = props;
  const options = sides.map((side) => ({ value: String(side), label: `${side} × ${side}` }));
  return (
    <Select
      {...{ label, options }}
      value={String(chosen.value)}
      onChange={(side) => (chosen.value = Number(side))}
    />
  );
}

function Heights(): VNode {
  const { lowest, highest, topY } = choices;
  const high = Math.min(highest.value ?? topY.value, topY.value);
  const low = Math.min(lowest.value ?? 0, high);
  return (
    <div class="take-pairs">
      <NumberField
        label="Lowest y"
        value={low}
        min={0}
        max={high}
        onCommit={(y) => (lowest.value = y)}
      />
      <NumberField
        label="Highest y"
        value={high}
        min={low}
        max={topY.value}
        onCommit={(y) => (highest.value = y)}
      />
    </div>
  );
}

/** The options that only the chosen kind of export has. */
export function FormatFields(): VNode | null {
  const { pictureLayer, withNames, heightsFormat, modelFormat } = choices;
  switch (choices.kind.value) {
    case 'picture':
      return (
        <>
          <Select
            label="Shows"
            value={pictureLayer.value}
            options={LAYERS}
            onChange={(layer) => (pictureLayer.value = layer)}
          />
          {pictureLayer.value === 'map' && (
            <Switch
              label="Names of places"
              checked={withNames.value}
              onChange={(on) => (withNames.value = on)}
            />
          )}
        </>
      );
    case 'heights':
      return (
        <>
          <Choice
            label="File"
            value={heightsFormat.value}
            options={HEIGHT_FORMATS}
            onChange={(format) => (heightsFormat.value = format)}
          />
          {heightsFormat.value === 'rawHeights' && (
            <Side label="Resolution" chosen={choices.rawSide} sides={RAW_SIDES} />
          )}
        </>
      );
    case 'tiled':
      return <Side label="Pixels to a tile" chosen={choices.tileSize} sides={TILE_SIZES} />;
    case 'gltf':
      return (
        <>
          <Choice
            label="Model"
            value={modelFormat.value}
            options={MODELS}
            onChange={(format) => (modelFormat.value = format)}
          />
          {modelFormat.value === 'blocks' && <Heights />}
        </>
      );
    case 'vox':
      return <Heights />;
    case 'table':
      return null;
  }
}
