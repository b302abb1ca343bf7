import { ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { openPanel, PANELS } from '../app/panels';
import { Section } from '../ui';

const STEPS = {
  tune: 'Raise the sea, or build higher mountains.',
  paint: 'Draw an island, and place its capital.',
  take: 'Play it on a Game Boy Advance, or export it.',
};

/** Shows a newcomer what comes after a seed. */
export function FirstSteps(): VNode {
  return (
    <Section title="Then make it yours">
      <ul class="first-steps">
        {PANELS.map(
          ({ id, icon: Icon }) =>
            id !== 'explore' && (
              <li key={id}>
                <button type="button" onClick={() => (openPanel.value = id)}>
                  <Icon aria-hidden />
                  <span>{STEPS[id]}</span>
                  <ChevronRight aria-hidden />
                </button>
              </li>
            ),
        )}
      </ul>
      <p class="hint">Your work is kept in this browser as you go, and everything can be undone.</p>
    </Section>
  );
}
