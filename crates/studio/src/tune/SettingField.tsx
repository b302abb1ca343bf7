import { RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useId, useRef } from 'preact/hooks';
import { editFolder, type SettingRow, type Value } from 'terrella/design';
import { edit, endDrag } from '../project/store';
import { IconButton, sayError, type Control } from '../ui';
import { DraftInput } from './DraftInput';
import { capital, ESSENTIALS, fullName, sliderStep, spaced, textOf } from './groups';
import { Message } from './Problems';
import { preset, presetValues, problems, wanted } from './state';

const FIRST_SIZE = [4096, 4096];

export function isChanged({ key, value }: SettingRow): boolean {
  return textOf(value) !== textOf(presetValues.value.get(key));
}

function set(row: SettingRow, value: Value | undefined, drag?: string): void {
  const edits = [{ op: 'set' as const, key: row.key, value: value ?? null }];
  const label = `change ${fullName(row).toLowerCase()}`;
  edit(label, (files) => editFolder(files, edits), drag).catch(sayError);
}

interface Props {
  row: SettingRow;
  control: Control & { 'aria-label': string };
}

function Toggle(
  props: Props & { checked: boolean; valueIf: (on: boolean) => Value | undefined },
): VNode {
  return (
    <span class="switch">
      <input
        {...props.control}
        type="checkbox"
        role="switch"
        checked={props.checked}
        onChange={(event) => set(props.row, props.valueIf(event.currentTarget.checked))}
      />
    </span>
  );
}

function OneOf({ row, control }: Props): VNode {
  const index = row.choices.indexOf(row.value ?? '');
  return (
    <select
      {...control}
      value={index}
      onChange={(event) => set(row, row.choices[Number(event.currentTarget.value)])}
    >
      {index < 0 && <option value={-1}>{textOf(row.value) || 'none'}</option>}
      {row.choices.map((choice, at) => (
        <option key={at} value={at}>
          {spaced(textOf(choice))}
        </option>
      ))}
    </select>
  );
}

/** The control at the end of the label's line. */
function Main(props: Props): VNode {
  const { row, control } = props;
  switch (row.kind) {
    case 'switch':
      return <Toggle {...props} checked={row.value === true} valueIf={(on) => on} />;
    case 'size':
      return (
        <Toggle
          {...props}
          checked={row.value !== undefined}
          valueIf={(on) => (on ? FIRST_SIZE : undefined)}
        />
      );
    case 'choice':
    case 'block':
      return <OneOf {...props} />;
    default:
      return (
        <DraftInput
          {...control}
          class="number"
          inputMode="decimal"
          value={textOf(row.value)}
          onCommit={(text) => set(row, text.trim() || presetValues.value.get(row.key))}
        />
      );
  }
}

function Slider({ row, control }: Props): VNode {
  return (
    <div class="setting-range">
      <span aria-hidden>{row.min}</span>
      <input
        {...control}
        id={undefined}
        type="range"
        min={row.min}
        max={row.max}
        step={sliderStep(row)}
        value={typeof row.value === 'number' ? row.value : row.min}
        onInput={(event) => set(row, event.currentTarget.valueAsNumber, row.key)}
        onChange={endDrag}
      />
      <span aria-hidden>{row.max}</span>
    </div>
  );
}

function Sides({ row, control }: Props): VNode {
  // A size that is at fault comes as it was typed.
  const typed = typeof row.value === 'string' ? row.value.replace(/[[\]"]/g, '').split(', ') : [];
  const sides = Array.isArray(row.value) ? row.value : typed;
  const sideOf = (text: string): Value => (/^[1-9]\d*$/.test(text) ? Number(text) : text);
  const withSide = (side: number, text: string): Value[] =>
    [0, 1].map((at) => sideOf(at === side ? text.trim() : textOf(sides[at])));
  return (
    <div class="setting-sides">
      {['Width', 'Depth'].map((name, side) => (
        <label key={name}>
          {name}
          <DraftInput
            aria-describedby={control['aria-describedby']}
            aria-invalid={control['aria-invalid']}
            class="number"
            inputMode="numeric"
            value={textOf(sides[side])}
            onCommit={(text) => set(row, withSide(side, text))}
          />
        </label>
      ))}
      <span>
        {row.min} to {row.max}
      </span>
    </div>
  );
}

/** `isAway` is for a setting that is shown among the essentials, outside its own group. */
export function SettingField({ row, isAway }: { row: SettingRow; isAway?: boolean }): VNode {
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const isWanted = !isAway && wanted.value?.key === row.key;
  useLayoutEffect(() => {
    if (!isWanted) return;
    element.current?.scrollIntoView({ block: 'center' });
    document.getElementById(id)?.focus();
    wanted.value = undefined;
  }, [isWanted, id]);

  const own = problems.value.filter(({ key }) => key === row.key);
  const name = fullName(row);
  const control = {
    id,
    'aria-label': name,
    'aria-describedby': `${id}-about`,
    'aria-invalid': own.some(({ isWarning }) => !isWarning),
  };
  const before = presetValues.value.get(row.key);
  return (
    <div class="setting" ref={element} data-key={row.key}>
      <div class="setting-head">
        <label for={id} title={row.key}>
          {isAway ? ESSENTIALS.get(row.key) : capital(spaced(row.name))}
        </label>
        {isChanged(row) && (
          <IconButton
            icon={RotateCcw}
            label={`Reset ${name.toLowerCase()} to ${textOf(before) || 'none'}, as in ${preset.value}`}
            onClick={() => {
              set(row, before);
              // The button goes with the change, and would take the focus along.
              element.current
                ?.querySelector<HTMLElement>('select, [role=switch], [type=range]')
                ?.focus();
            }}
          />
        )}
        <Main {...{ row, control }} />
      </div>
      {(row.kind === 'integer' || row.kind === 'fraction') && <Slider {...{ row, control }} />}
      {row.kind === 'size' && row.value !== undefined && <Sides {...{ row, control }} />}
      <div id={`${id}-about`}>
        <p class="hint">{row.meaning}</p>
        {own.map((fault) => (
          <Message key={fault.text} fault={fault} />
        ))}
      </div>
    </div>
  );
}
