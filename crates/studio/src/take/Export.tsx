import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { shown, shownSave } from '../engine/world';
import { Button, Choice, Hint, Notice, Section, Select } from '../ui';
import { AreaFields } from './AreaFields';
import { chosenStep, fit, kind, KINDS, planned, type Kind } from './choices';
import { downloadExport, exportTask } from './downloads';
import { FormatFields } from './FormatFields';
import { count } from './plan';
import { TaskStatus } from './TaskStatus';

const KIND_OPTIONS = Object.entries(KINDS).map(([value, it]) => ({ ...it, value: value as Kind }));
const SCALES = [
  { value: '', label: 'As on the map' },
  ...[1, 2, 4, 8, 16, 32, 64, 128, 256].map((step) => ({
    value: String(step),
    label: step === 1 ? 'Every block' : `Every ${step} blocks`,
  })),
];

function Size(): VNode {
  const { area, step, size, isCut, refusal } = planned.value;
  if (refusal) return <Notice kind="warning">{refusal}</Notice>;
  return (
    <Hint>
      <b>
        {size.map(count).join(' × ')} {fit.value.samples}
      </b>
      {step > 1 && ` of ${count(area.width)} × ${count(area.depth)} blocks`}
      {isCut && ', from the middle of the map. Choose an area to take more.'}
    </Hint>
  );
}

export function Export(): VNode {
  const isOff = !shown.value || Boolean(planned.value.refusal);
  return (
    <Section title={shownSave.value ? 'Export the player’s world' : 'Export the land'}>
      <div class="take-kinds">
        <Choice
          label="Format"
          value={kind.value}
          options={KIND_OPTIONS}
          onChange={(it) => (kind.value = it)}
        />
        <Hint>{KINDS[kind.value].about}</Hint>
      </div>
      <FormatFields />
      <AreaFields />
      {fit.value.takesStep && !fit.value.square && (
        <Select
          label="Scale"
          value={String(chosenStep.value ?? '')}
          options={SCALES}
          onChange={(step) => (chosenStep.value = step ? Number(step) : undefined)}
        />
      )}
      <Size />
      <Button wide icon={Download} disabled={isOff} onClick={() => void downloadExport()}>
        Download {fit.value.file}
      </Button>
      <TaskStatus task={exportTask} />
    </Section>
  );
}
