import { useId } from 'preact/hooks';
import type { VNode } from 'preact';
import { folderLimits, type Line } from 'terrella/design';
import { sight } from '../map/map';
import { layer } from '../map/options';
import { Button, Choice, Hint, Row, Section, Select, Slider, Switch, type Option } from '../ui';
import { finishLine } from './gestures';
import { capitalised, PIN_KINDS, widthsOf } from './items';
import * as state from './state';
import { BRUSHES, type BrushTool } from './tools';

export function blocks(count: number): string {
  const whole = Math.max(Math.round(count), 1);
  return `${whole.toLocaleString('en')} ${whole === 1 ? 'block' : 'blocks'}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function pinKinds(): Option<string>[] {
  const known = Object.keys(PIN_KINDS);
  return folderLimits()
    .pinKinds.toSorted((one, other) => known.indexOf(one) - known.indexOf(other))
    .map((value) => ({ value, label: PIN_KINDS[value] ?? capitalised(value) }));
}

export function ToolOptions(): VNode | null {
  const tool = state.tool.value;
  if (state.isBrushTool(tool)) return <BrushOptions tool={tool} />;
  if (tool === 'river' || tool === 'road') return <LineOptions section={tool} />;
  if (tool === 'pin') return <PinOptions />;
  if (state.selected.value) return null;
  return (
    <Section title="Select">
      <Hint>
        Click a pin, a river or a road of yours to change it, or drag it. Drag anywhere else to move
        the map.
      </Hint>
    </Section>
  );
}

function BrushOptions({ tool }: { tool: BrushTool }): VNode {
  const brush = state.brushOf(tool);
  const choose = (mode: string): void => {
    state.chosenBrushes.value = {
      ...state.chosenBrushes.value,
      [tool]: BRUSHES[tool].find((it) => it.mode === mode),
    };
  };
  const options = BRUSHES[tool].map(({ mode, label }) => ({ value: mode, label }));
  return (
    <div class="section paint-brush">
      <Choice label="Brush" value={brush.mode} options={options} onChange={choose} />
      <Hint>{brush.hint}</Hint>
      <Slider
        label="Size"
        value={state.size.value}
        {...state.SIZES}
        step={4}
        format={(pixels) => blocks(pixels * sight.value.step)}
        onInput={(pixels) => (state.size.value = pixels)}
      />
      <Slider
        label="Strength"
        value={state.strengthOf(brush)}
        min={0.05}
        max={1}
        step={0.05}
        format={percent}
        onInput={(strength) =>
          (state.strengths.value = { ...state.strengths.value, [brush.does]: strength })
        }
      />
      {brush.mode === 'fill' && <Biomes />}
      {(tool === 'temperature' || tool === 'moisture') && (
        <Switch
          label={`Colour the map by ${tool}`}
          checked={layer.value === tool}
          onChange={(isOn) => (layer.value = isOn ? tool : 'map')}
        />
      )}
    </div>
  );
}

function Biomes(): VNode {
  const group = useId();
  return (
    <fieldset class="field">
      <legend class="field-label">Biome to paint</legend>
      <div class="paint-biomes">
        {state.outline.value?.biomes.map(({ name, colour }) => (
          <label key={name}>
            <input
              type="radio"
              name={group}
              style={{ background: colour }}
              checked={name === state.biome.value?.name}
              onChange={() => (state.chosenBiome.value = name)}
            />
            <span>{capitalised(name)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

const LINE_HINTS = {
  river:
    'A river ends in the sea, in an earlier river of yours, or else in a small lake. Generated rivers and towns make way for it.',
  road: 'A road is graded so that it can be walked, and bridges any water.',
};

function LineOptions({ section }: { section: Line['section'] }): VNode {
  const { min, max, default: usual } = widthsOf(section);
  const points = state.draft.value.length;
  return (
    <Section title={`New ${section}`}>
      <Hint>
        Drag to draw it, or click point after point and then the last one again.{' '}
        {LINE_HINTS[section]}
      </Hint>
      <Slider
        label={`Width of new ${section}s`}
        value={state.lineWidths.value[section] ?? usual}
        {...{ min, max }}
        step={1}
        format={blocks}
        onInput={(width) =>
          (state.lineWidths.value = { ...state.lineWidths.value, [section]: width })
        }
      />
      {points > 0 && (
        <Row>
          <Button onClick={() => (state.draft.value = [])}>Discard</Button>
          <Button kind="primary" disabled={points < 2} onClick={() => finishLine(section)}>
            Finish the {section}
          </Button>
        </Row>
      )}
    </Section>
  );
}

function PinOptions(): VNode {
  return (
    <div class="section">
      <Select
        label="New pins make a"
        hint="Click the map to place a pin, and drag a pin to move it. It stays there under every seed."
        value={state.newPinKind.value}
        options={pinKinds()}
        onChange={(kind) => (state.newPinKind.value = kind)}
      />
    </div>
  );
}
