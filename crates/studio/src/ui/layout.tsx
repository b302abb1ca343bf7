import { ChevronDown, CircleAlert, Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { Button } from './buttons';

export interface Parent {
  children?: ComponentChildren;
}

/** A part of a panel. It folds if `open` is given. */
export function Section(props: Parent & { title?: string; open?: boolean }): VNode {
  const body = <div class="section-body">{props.children}</div>;
  return props.open === undefined ? (
    <section class="section">
      {props.title && <h3>{props.title}</h3>}
      {body}
    </section>
  ) : (
    <details class="section" open={props.open}>
      <summary>
        <h3>{props.title}</h3>
        <ChevronDown aria-hidden />
      </summary>
      {body}
    </details>
  );
}

export function Row({ children }: Parent): VNode {
  return <div class="row">{children}</div>;
}

export function Hint({ children }: Parent): VNode {
  return <p class="hint">{children}</p>;
}

const NOTICE_ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notice(props: Parent & { kind?: keyof typeof NOTICE_ICONS }): VNode {
  const { kind = 'info', children } = props;
  const Icon = NOTICE_ICONS[kind];
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}

interface ProgressProps {
  label: string;
  /** From 0 to 1, or none while it is unknown. */
  value?: number;
  onCancel?: () => void;
}

export function Progress({ label, value, onCancel }: ProgressProps): VNode {
  return (
    <div class="progress">
      <label>
        {label}
        {value === undefined ? <progress key="unknown" /> : <progress value={value} />}
      </label>
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </div>
  );
}
