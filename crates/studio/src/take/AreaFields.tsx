import { Scan, SquareDashed } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { EDGE, showArea, type Area } from '../map/map';
import { Banner, Button, Choice, IconButton, Row } from '../ui';
import { chosenArea, planned } from './choices';
import { chooseByDrag, drawFrame, isChoosing } from './marks';
import { NumberField } from './NumberField';

const PLACES = [
  { value: 'sight', label: 'What is in sight' },
  { value: 'chosen', label: 'An area I choose' },
] as const;

function Choosing(): VNode {
  // The drag may begin before the next frame.
  useLayoutEffect(() => {
    const stop = chooseByDrag();
    return () => {
      stop();
      isChoosing.value = false;
    };
  }, []);
  return (
    <Banner>
      <p>Drag across the map to choose the area.</p>
      <Button onClick={() => (isChoosing.value = false)}>Cancel</Button>
    </Banner>
  );
}

function Corners({ area }: { area: Area }): VNode {
  const field = (label: string, key: keyof Area, min: number, max: number): VNode => (
    <NumberField
      {...{ label, min, max }}
      value={area[key]}
      onCommit={(value) => {
        chosenArea.value = { ...area, [key]: value };
        isChoosing.value = false;
      }}
    />
  );
  return (
    <>
      <Row>
        <Button
          icon={SquareDashed}
          aria-pressed={isChoosing.value}
          onClick={() => (isChoosing.value = !isChoosing.value)}
        >
          Drag it on the map
        </Button>
        <IconButton icon={Scan} kind="plain" label="Show the area" onClick={() => showArea(area)} />
      </Row>
      <div class="take-pairs">
        {field('West edge (x)', 'x', -EDGE, EDGE - 1)}
        {field('North edge (z)', 'z', -EDGE, EDGE - 1)}
        {field('Width', 'width', 1, EDGE)}
        {field('Depth', 'depth', 1, EDGE)}
      </div>
      {isChoosing.value && <Choosing />}
    </>
  );
}

/** Which part of the world an export covers. The map frames it meanwhile. */
export function AreaFields(): VNode {
  useEffect(drawFrame, []);
  const area = chosenArea.value;
  const choose = (place: 'sight' | 'chosen'): void => {
    chosenArea.value = place === 'chosen' ? planned.peek().area : undefined;
    isChoosing.value = place === 'chosen';
  };
  return (
    <>
      <Choice label="Area" value={area ? 'chosen' : 'sight'} options={PLACES} onChange={choose} />
      {area && <Corners area={area} />}
    </>
  );
}
