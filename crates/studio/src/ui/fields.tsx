import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';

interface Labelled {
  label: string;
  hint?: ComponentChildren;
  fault?: string;
}

/** The attributes that tie a control to its label, hint and fault. */
export interface Control {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

interface FieldProps extends Labelled {
  /** Shown at the far end of the label's line. */
  aside?: ComponentChildren;
  children: (control: Control) => ComponentChildren;
}

export function Field({ label, hint, fault, aside, children }: FieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <div class="field-label">
        <label for={id}>{label}</label>
        {aside !== undefined && <span class="field-value">{aside}</span>}
      </div>
      {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': Boolean(fault) })}
      <div id={`${id}-about`} hidden={!fault && !hint}>
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        {hint && <p class="hint">{hint}</p>}
      </div>
    </div>
  );
}

interface TextFieldProps extends Labelled {
  value: string;
  onCommit: (text: string) => void;
  placeholder?: string;
  inputMode?: 'text' | 'numeric' | 'decimal';
  maxLength?: number;
}

/** A line of text that counts once Enter is pressed or the focus leaves. Escape takes it back. */
export function TextField(props: TextFieldProps): VNode {
  const { value, onCommit, placeholder, inputMode, maxLength, ...labelled } = props;
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft !== undefined && draft !== value) onCommit(draft);
    setDraft(undefined);
  };
  return (
    <Field {...labelled}>
      {(control) => (
        <input
          {...control}
          {...{ placeholder, inputMode, maxLength }}
          autocomplete="off"
          spellcheck={false}
          value={draft ?? value}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onBlur={commit}
          onKeyDown={({ key }) => {
            if (key === 'Enter') commit();
            if (key === 'Escape') setDraft(undefined);
          }}
        />
      )}
    </Field>
  );
}

interface SliderProps extends Labelled {
  value: number;
  min: number;
  max: number;
  step: number;
  onInput: (value: number) => void;
  onCommit?: (value: number) => void;
  format?: (value: number) => string;
}

export function Slider(props: SliderProps): VNode {
  const { value, min, max, step, onInput, onCommit, format = String, ...labelled } = props;
  return (
    <Field {...labelled} aside={format(value)}>
      {(control) => (
        <input
          {...control}
          type="range"
          {...{ min, max, step, value }}
          aria-valuetext={format(value)}
          onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
          onChange={(event) => onCommit?.(event.currentTarget.valueAsNumber)}
        />
      )}
    </Field>
  );
}

export interface Option<T extends string> {
  value: T;
  label: string;
  icon?: LucideIcon;
}

interface OneOf<T extends string> {
  value: T | undefined;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
}

export function Select<T extends string>(props: OneOf<T> & Labelled): VNode {
  const { value, options, onChange, ...labelled } = props;
  return (
    <Field {...labelled}>
      {(control) => (
        <select
          {...control}
          value={value}
          onChange={(event) => onChange(event.currentTarget.value as T)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Radio buttons, side by side. */
export function Choice<T extends string>(props: OneOf<T> & { label: string }): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend class="field-label">{props.label}</legend>
      <div class="choice">
        {props.options.map(({ value, label, icon: Icon }) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {Icon && <Icon aria-hidden />}
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SwitchProps extends Omit<Labelled, 'fault'> {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, hint, checked, onChange }: SwitchProps): VNode {
  const id = useId();
  return (
    <div>
      <label class="switch">
        {label}
        <input
          type="checkbox"
          role="switch"
          checked={checked}
          aria-describedby={hint ? id : undefined}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      </label>
      {hint && (
        <p class="hint" id={id}>
          {hint}
        </p>
      )}
    </div>
  );
}
