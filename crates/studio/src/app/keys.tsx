import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { tinykeys } from 'tinykeys';
import { Dialog } from '../ui';
import type { Shortcut } from './feature';
import { FEATURES } from './features';
import { openPanel, PANELS, togglePanel } from './panels';

export const showKeys = signal(false);

const SHORTCUTS: readonly Shortcut[] = [
  ...PANELS.map(({ id, title }, index) => ({
    keys: String(index + 1),
    does: `Open or close ${title}`,
    run: () => togglePanel(id),
  })),
  ...FEATURES.flatMap(({ keys }) => keys ?? []),
  { keys: 'Shift+?', does: 'List the keys', run: () => (showKeys.value = true) },
];

/** The map itself answers these. */
const MAP_KEYS = [
  { keys: '← ↑ → ↓', does: 'Move it' },
  { keys: '+ −', does: 'Zoom in or out' },
];

/** Where keys are for typing. */
const TYPING =
  'dialog, textarea, select, [contenteditable], input:not([type=range], [type=radio], [type=checkbox])';

/** Makes the shortcuts work, and returns what ends that. */
export function listenToKeys(): () => void {
  const stops = SHORTCUTS.map(({ keys, run, panel }) =>
    tinykeys(window, {
      [keys]: (event) => {
        // In a table's grid, a plain key begins a cell's text.
        const places = keys.includes('$mod') ? TYPING : `${TYPING}, .dock`;
        const isSave = keys === '$mod+s';
        // Leaving a field commits its text.
        if (isSave && event.target instanceof HTMLInputElement) event.target.blur();
        const isTyping = !isSave && event.target instanceof Element && event.target.closest(places);
        if (isTyping || event.defaultPrevented || (panel && panel !== openPanel.value)) return;
        event.preventDefault();
        run();
      },
    }),
  );
  return () => stops.forEach((stop) => stop());
}

function KeyList(props: { title: string; rows: Pick<Shortcut, 'keys' | 'does'>[] }): VNode | null {
  if (props.rows.length === 0) return null;
  const caps = (keys: string): string[] =>
    keys
      .replace('$mod', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl')
      .replace('Shift+?', '?')
      .split(/ |\b\+|(?<=⌘)\+/)
      .map((key) => (key.length === 1 ? key.toUpperCase() : key));
  return (
    <section>
      <h3>{props.title}</h3>
      <dl>
        {[...Map.groupBy(props.rows, ({ does }) => does)].map(([does, ways]) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {ways.map(({ keys }, index) => [
                index > 0 && 'or',
                caps(keys).map((cap) => <kbd>{cap}</kbd>),
              ])}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function KeysDialog(): VNode {
  return (
    <Dialog wide title="Keys" onClose={() => (showKeys.value = false)}>
      <div class="keys" tabIndex={0} role="group" aria-label="List of keys">
        <KeyList title="Everywhere" rows={SHORTCUTS.filter(({ panel }) => !panel)} />
        <KeyList title="With the focus on the map" rows={MAP_KEYS} />
        {PANELS.map(({ id, title }) => (
          <KeyList key={id} title={title} rows={SHORTCUTS.filter(({ panel }) => panel === id)} />
        ))}
      </div>
    </Dialog>
  );
}
