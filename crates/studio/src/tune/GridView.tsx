// The grid, with the keys and the clipboard of a spreadsheet.
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { copiedCells, type Fault, type Table, type TableEdit } from 'terrella/design';
import { sayError } from '../ui';
import { fill, isManyCells, span, textAt, type Selection } from './cells';
import type { Grid } from './grid';

export interface GridProps {
  table: Table;
  problems: readonly Fault[];
  selection: Selection;
  /** A cell to go to. It is gone to again whenever this is another object. */
  target: Selection | undefined;
  onSelect: (selection: Selection) => void;
  /** `verb` names the step for undo, before the table's name. */
  change: (verb: string, edits: TableEdit[]) => Promise<boolean>;
}

/** The selected rows that exist. A comment counts only if it is all that is selected. */
function selectedRows({ table, selection: { top, bottom } }: GridProps): number[] {
  const rows = span(top, Math.min(bottom, table.header + table.rows.length));
  return rows.filter((row) => top === bottom || !table.rows[row - table.header - 1]?.isComment);
}

function clear(props: GridProps): void {
  const cleared = selectedRows(props).flatMap((row) =>
    fill({ ...props.selection, top: row, bottom: row }, ''),
  );
  void props.change('clear cells of', cleared);
}

function copy({ table, selection }: GridProps, event: ClipboardEvent): void {
  const { top, bottom, left, right } = selection;
  const last = Math.max(top, Math.min(bottom, table.header + table.rows.length));
  const rows = span(top, last).map((row) => span(left, right).map((at) => textAt(table, row, at)));
  event.clipboardData?.setData('text/plain', copiedCells(rows));
}

function paste(props: GridProps, text: string): void {
  const { top, bottom, left, right } = props.selection;
  // One cell fills all that is selected.
  const fills = !isManyCells(text) && (top < bottom || left < right);
  const rows = fills && top < bottom ? selectedRows(props) : [top];
  const edits = rows.flatMap((row) =>
    span(left, fills ? right : left).map((column): TableEdit => ({
      op: 'paste',
      row,
      column,
      text,
    })),
  );
  void props.change('paste into', edits);
}

export function GridView(props: GridProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const newest = useRef(props);
  newest.current = props;
  const [grid, setGrid] = useState<Grid>();

  useEffect(() => {
    let made: Grid | undefined;
    const open = ({ Grid }: typeof import('./grid')): void => {
      if (!host.current) return;
      made = new Grid(
        host.current.appendChild(document.createElement('div')),
        newest.current.table,
        {
          onSelect: (selection) => newest.current.onSelect(selection),
          onType: (row, column, text) => {
            // A refused text has to leave the cell again.
            void newest.current
              .change('edit', [{ op: 'set', row, column, text }])
              .then((isDone) => {
                if (!isDone) made?.show(newest.current.table, newest.current.problems);
              });
          },
        },
      );
      setGrid(made);
    };
    import('./grid').then(open).catch(sayError);
    return () => made?.end();
  }, []);

  const { table, problems, target } = props;
  useLayoutEffect(() => grid?.show(table, problems), [grid, table, problems]);
  useLayoutEffect(() => target && grid?.goTo(target.top, target.left), [grid, target]);

  // Where no text is being edited, browsers send these to the document.
  useEffect(() => {
    const onClipboard = (event: ClipboardEvent): void => {
      const focused = document.activeElement;
      if (!focused?.closest('.table-dock')) return;
      const text = event.clipboardData?.getData('text/plain') ?? '';
      if (focused instanceof HTMLInputElement) {
        if (event.type !== 'paste' || !isManyCells(text)) return;
        grid?.focus();
      }
      event.preventDefault();
      if (event.type === 'paste') paste(newest.current, text);
      else copy(newest.current, event);
      if (event.type === 'cut') clear(newest.current);
    };
    const listening = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const) {
      document.addEventListener(type, onClipboard, listening);
    }
    return () => listening.abort();
  }, [grid]);

  const onKey = (event: KeyboardEvent): void => {
    const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (event.target instanceof HTMLInputElement || isCommand) return;
    if (event.key === 'Delete' || event.key === 'Backspace') clear(newest.current);
    else if (event.key.length === 1 || ['Dead', 'Process', 'F2'].includes(event.key))
      grid?.typeOver();
    // Tab moves within the grid, so this is the way out.
    else if (event.key === 'Escape')
      host.current?.closest('.dock')?.querySelector('button')?.focus();
    else return;
    // Letters are no shortcuts here.
    event.stopPropagation();
  };
  return (
    <div
      class="grid-host"
      ref={host}
      role="group"
      aria-label="Cells. Arrows move, typing edits, and Escape leaves."
      onKeyDownCapture={onKey}
    />
  );
}
