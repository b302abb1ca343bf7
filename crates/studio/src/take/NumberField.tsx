import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { TextField } from '../ui';
import { count } from './plan';

interface NumberFieldProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onCommit: (value: number) => void;
}

/** Digits, which may be grouped in threes as any country does. */
const WHOLE = /^[-+]?(\d+|\d{1,3}([,.'\s]\d{3})+)$/;

/** A whole number. A wrong one gets a message, and leaves the value as it was. */
export function NumberField({ label, value, min, max, onCommit }: NumberFieldProps): VNode {
  const [fault, setFault] = useState<string>();
  useEffect(() => setFault(undefined), [value]);
  const commit = (typed: string): void => {
    const text = typed.trim().replace('−', '-');
    const number = WHOLE.test(text) ? Number(text.replace(/[,.'\s]/g, '')) : NaN;
    const fits = number >= min && number <= max;
    setFault(fits ? undefined : `Type a whole number from ${count(min)} to ${count(max)}.`);
    if (fits) onCommit(number);
  };
  // A tablet's numeric keys have no minus.
  const inputMode = min < 0 ? 'text' : 'numeric';
  return <TextField {...{ label, fault, inputMode }} value={String(value)} onCommit={commit} />;
}
