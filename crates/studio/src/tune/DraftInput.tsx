import type { ComponentProps, VNode } from 'preact';
import { useState } from 'preact/hooks';

type Props = Pick<
  ComponentProps<'input'>,
  'id' | 'class' | 'inputMode' | 'disabled' | 'aria-label' | 'aria-describedby' | 'aria-invalid'
> & { value: string; list?: string; onCommit: (text: string) => void };

/** A bare line of text that counts once Enter is pressed or the focus leaves. */
export function DraftInput({ value, onCommit, ...native }: Props): VNode {
  // A draft belongs to the field that it was begun in, even if another has taken its place.
  const [draft, setDraft] = useState<{ text: string; onCommit: Props['onCommit'] }>();
  const commit = (): void => {
    draft?.onCommit(draft.text);
    setDraft(undefined);
  };
  return (
    <input
      // Preact's types know inputs with a list and without, but none that may have one.
      {...(native as Omit<typeof native, 'list'>)}
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={draft?.text ?? value}
      onInput={(event) =>
        setDraft({ text: event.currentTarget.value, onCommit: draft?.onCommit ?? onCommit })
      }
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === 'Enter') commit();
        if (key === 'Escape') setDraft(undefined);
      }}
    />
  );
}
