import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Layer, Legend } from 'terrella/design';
import { latest } from '../engine/job';
import { desk } from '../engine/workers';
import { shown, type WorldSource } from '../engine/world';
import { layer, LAYER_NAMES, showLabels } from '../map/options';
import { Choice, Hint, Section, Switch } from '../ui';
import { inWords } from './words';

const OPTIONS = Object.entries(LAYER_NAMES).map(([value, label]) => ({
  value: value as Layer,
  label,
}));

function Ramp({ swatches }: Legend): VNode {
  const colours = swatches.map(({ colour }) => colour).join();
  return (
    <div class="ramp">
      <div style={{ background: `linear-gradient(to right, ${colours})` }} />
      <p>
        {swatches.map(({ name }) => (
          <span>{inWords(name)}</span>
        ))}
      </p>
    </div>
  );
}

function Swatches({ swatches }: Legend): VNode {
  if (swatches.length === 0) return <Hint>The colours only tell neighbours apart.</Hint>;
  return (
    <ul class="swatches">
      {swatches.map(({ name, colour }) => (
        <li>
          <span style={{ background: colour }} />
          {inWords(name)}
        </li>
      ))}
    </ul>
  );
}

function LegendOfLayer(): VNode | null {
  const [legend, setLegend] = useState<Legend>();
  const learn = useMemo(
    () =>
      latest(async ([source, layer]: [WorldSource, Layer]) => {
        setLegend(await desk.ask(source, (engine) => engine.legend(layer)));
      }),
    [],
  );
  useEffect(() => {
    if (shown.value) learn([shown.value, layer.value]);
  }, [shown.value, layer.value]);
  if (!legend) return null;
  if (legend.isRamp) return <Ramp {...legend} />;
  return (
    <details class="legend">
      <summary>Legend</summary>
      <Swatches {...legend} />
    </details>
  );
}

export function Layers(): VNode {
  return (
    <Section>
      <div class="layers">
        <Choice
          label="Layer"
          value={layer.value}
          options={OPTIONS}
          onChange={(value) => (layer.value = value)}
        />
      </div>
      <LegendOfLayer />
      <Switch
        label="Names on the map"
        checked={showLabels.value}
        onChange={(value) => (showLabels.value = value)}
      />
    </Section>
  );
}
