import { ChevronDown, type LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { Button } from './buttons';

export type MenuItem =
  { label: string; icon?: LucideIcon; run: () => void; disabled?: boolean } | 'divider';

interface MenuProps {
  label: string;
  icon?: LucideIcon;
  items: readonly MenuItem[];
}

/** A button that opens a list of buttons. The browser sees to Escape, Tab and clicks outside. */
export function Menu({ label, icon, items }: MenuProps): VNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const placeUnder = (button: HTMLElement): void => {
    const { left, bottom } = button.getBoundingClientRect();
    if (list.current) list.current.style.inset = `${bottom + 4}px auto auto ${left}px`;
  };
  return (
    <>
      <Button
        kind="quiet"
        icon={icon}
        popovertarget={id}
        onClick={(event) => placeUnder(event.currentTarget)}
      >
        <span class="menu-label">{label}</span>
        <ChevronDown aria-hidden />
      </Button>
      <div ref={list} id={id} class="menu" popover="auto">
        {items.map((item) =>
          item === 'divider' ? (
            <hr />
          ) : (
            <Button
              kind="quiet"
              wide
              icon={item.icon}
              disabled={item.disabled}
              onClick={() => {
                list.current?.hidePopover();
                item.run();
              }}
            >
              {item.label}
            </Button>
          ),
        )}
      </div>
    </>
  );
}
