import { X } from 'lucide-preact';
import { render, type ComponentChildren, type VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button, IconButton } from './buttons';
import type { Parent } from './layout';

interface DialogProps extends Parent {
  title: string;
  onClose: () => void;
  actions?: ComponentChildren;
  wide?: boolean;
}

/** A modal dialog, which is open for as long as it is mounted. */
export function Dialog({ title, onClose, actions, wide, children }: DialogProps): VNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('.dialog-body :is(input, select):enabled')?.focus();
    // Closing gives the focus back to whatever had it.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={id}
      onCancel={onClose}
    >
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
      {actions && <div class="dialog-actions">{actions}</div>}
    </dialog>
  );
}

interface Question {
  title: string;
  text: string;
  /** The words on the button that says yes. */
  action: string;
  danger?: boolean;
}

export function confirm({ title, text, action, danger }: Question): Promise<boolean> {
  const host = document.body.appendChild(document.createElement('div'));
  return new Promise((resolve) => {
    const answer = (yes: boolean) => (): void => {
      render(null, host);
      host.remove();
      resolve(yes);
    };
    const actions = (
      <>
        <Button onClick={answer(false)}>Cancel</Button>
        <Button kind={danger ? 'danger' : 'primary'} onClick={answer(true)}>
          {action}
        </Button>
      </>
    );
    render(
      <Dialog title={title} onClose={answer(false)} actions={actions}>
        <p>{text}</p>
      </Dialog>,
      host,
    );
  });
}
