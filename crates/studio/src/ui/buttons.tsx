import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, ComponentProps, VNode } from 'preact';
import { useRef } from 'preact/hooks';

type NativeProps = Omit<ComponentProps<'button'>, 'icon' | 'class' | 'ref'>;

export type ButtonProps = NativeProps & {
  icon?: LucideIcon;
  kind?: 'primary' | 'plain' | 'quiet' | 'danger';
  wide?: boolean;
};

export function Button({ icon: Icon, kind, wide, children, ...native }: ButtonProps): VNode {
  return (
    <button type="button" class={`button ${kind ?? 'plain'}${wide ? ' wide' : ''}`} {...native}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

type IconButtonProps = NativeProps & {
  icon: LucideIcon;
  label: string;
  pressed?: boolean;
  kind?: ButtonProps['kind'];
};

/** A button without text. Its label is read out, and shown as a tooltip. */
export function IconButton(props: IconButtonProps): VNode {
  const { icon: Icon, label, pressed, kind = 'quiet', ...native } = props;
  return (
    <button
      type="button"
      class={`button icon ${kind}`}
      aria-label={label}
      aria-pressed={pressed}
      title={label}
      {...native}
    >
      <Icon aria-hidden />
    </button>
  );
}

interface FileButtonProps extends Pick<ButtonProps, 'icon' | 'kind' | 'wide' | 'disabled'> {
  accept: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Without this, choosing the same file again would be no change.
          currentTarget.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
