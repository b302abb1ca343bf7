// The selected cell above the grid: its text, what its column means, and what is wrong with it.
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { CHOICES_ID, problemsAt, textAt } from './cells';
import { DraftInput } from './DraftInput';
import type { GridProps } from './GridView';
import { capital } from './groups';
import { Prose } from './Problems';

const OWN = {
  nothing: 'Your own column, which the game does not get.',
  text: 'Your own column, which the game gets as text.',
  number: 'Your own column, which the game gets as whole numbers.',
};

export function CellBar({ table, problems, selection, change }: GridProps): VNode | null {
  const id = useId();
  const { top: row, left: column } = selection;
  const about = table.columns[column];
  if (!about) return null;
  const [fault] = problemsAt(table, problems, row, column);
  const set = (text: string): void => void change('edit', [{ op: 'set', row, column, text }]);
  const meaning = about.own ? OWN[about.own] : about.meaning;
  return (
    <div class="cell-bar">
      <label for={id}>
        <strong>{about.heading || 'No heading'}</strong>, row {row}
      </label>
      <span class="unseen" aria-live="polite">
        {`${about.heading} ${row}: ${textAt(table, row, column) || 'empty'}`}
      </span>
      <div class="cell-text">
        <DraftInput
          id={id}
          list={CHOICES_ID}
          aria-describedby={`${id}-about`}
          aria-invalid={fault?.isWarning === false}
          value={textAt(table, row, column)}
          onCommit={set}
        />
        {about.kind === 'colour' && (
          <input
            type="color"
            aria-label="Choose the colour"
            value={table.rows[row - table.header - 1]?.colour ?? '#808080'}
            onChange={(event) => set(event.currentTarget.value)}
          />
        )}
      </div>
      <datalist id={CHOICES_ID}>
        {about.choices.map((choice) => (
          <option key={choice} value={choice} />
        ))}
      </datalist>
      <p
        id={`${id}-about`}
        class={fault ? `fault${fault.isWarning ? ' warning' : ''}` : 'hint'}
        aria-live="polite"
      >
        <Prose text={fault ? capital(fault.message) : meaning} />
      </p>
    </div>
  );
}
