// Places around the map that any part of the page can fill.
import { X } from 'lucide-preact';
import { createPortal, type ComponentChildren, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './buttons';
import type { Parent } from './layout';

const slots = { dock: document.createElement('div'), banners: document.createElement('div') };

/** Where the docks or the banners appear. */
export function Slot({ name }: { name: keyof typeof slots }): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(slots[name]), [name]);
  return <div class={`slot-${name}`} ref={host} />;
}

interface DockProps extends Parent {
  title: string;
  onClose: () => void;
  tools?: ComponentChildren;
}

/** A wide area under the map. */
export function Dock({ title, onClose, tools, children }: DockProps): ComponentChildren {
  return createPortal(
    <section class="dock" aria-label={title}>
      <div class="dock-head">
        <h2>{title}</h2>
        {tools}
        <IconButton icon={X} label={`Close ${title}`} onClick={onClose} />
      </div>
      <div class="dock-body">{children}</div>
    </section>,
    slots.dock,
  );
}

/** A line at the top of the map. */
export function Banner({ children }: Parent): ComponentChildren {
  return createPortal(
    <div class="banner" role="status">
      {children}
    </div>,
    slots.banners,
  );
}
