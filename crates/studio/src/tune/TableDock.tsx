import { BetweenHorizontalStart, Columns3, Maximize2, Pencil, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { editTable, readTable, type Table, type TableEdit } from 'terrella/design';
import { edit } from '../project/store';
import { Button, confirm, Dock, IconButton, messageOf, Notice, sayError } from '../ui';
import { CellBar } from './CellBar';
import { cellAt, columnOf, span, spareRow, type Selection } from './cells';
import { ColumnDialog } from './ColumnDialog';
import { GridView } from './GridView';
import { capital } from './groups';
import { Count, counted, Message } from './Problems';
import { docked, files, isTall, problems, problemsIn, wanted } from './state';

function close(): void {
  docked.value = undefined;
}

function mayConvert({ file }: Table): Promise<boolean> {
  return confirm({
    title: 'Go on in CSV?',
    text:
      `Only a spreadsheet can change ${file} without harm to its formulas. To edit here, the table ` +
      'becomes a CSV file with their results. The workbook stays in the project, with “(original)” in its name.',
    action: 'Go on in CSV',
  });
}

function OpenTable({ name, table }: { name: string; table: Table }): VNode {
  const [selection, setSelection] = useState(cellAt(table.header + 1, 0));
  const [target, setTarget] = useState<Selection>();
  const [dialog, setDialog] = useState<{ column: number | undefined }>();
  const own = useMemo(() => problemsIn(name), [name, problems.value]);
  const fault = wanted.value;
  useLayoutEffect(() => {
    if (fault?.table !== name) return;
    setTarget(cellAt(fault.row ?? 0, columnOf(table, fault)));
    wanted.value = undefined;
  }, [fault, name, table]);

  const apply = async (verb: string, edits: TableEdit[]): Promise<boolean> => {
    if (edits.length === 0 || (table.isWorkbook && !(await mayConvert(table)))) return false;
    await edit(`${verb} ${name}`, (files) => editTable(files, name, edits));
    return true;
  };
  const change = (verb: string, edits: TableEdit[]): Promise<boolean> =>
    apply(verb, edits).catch((error: unknown) => (sayError(error), false));

  const spare = spareRow(table);
  const rows = span(selection.top, Math.min(selection.bottom, spare - 1));
  const changeRows = (verb: string, edit: TableEdit): void => {
    void change(verb, [edit]).then(() => setTarget(cellAt(selection.top, selection.left)));
  };
  const inCells = own.filter(({ row }) => row !== undefined && row > table.header);
  const nextProblem = (): void => {
    const isLater = (row: number, column: number): boolean =>
      row > selection.top || (row === selection.top && column > selection.left);
    wanted.value = inCells.find((it) => isLater(it.row ?? 0, columnOf(table, it))) ?? inCells[0];
  };
  const tools = (
    <>
      {inCells.length > 0 && (
        <Button kind="quiet" title="Go to the next" onClick={nextProblem}>
          <Count problems={inCells} />
        </Button>
      )}
      <Button icon={Plus} onClick={() => setTarget(cellAt(spare, 0))}>
        Add a row
      </Button>
      <IconButton
        icon={BetweenHorizontalStart}
        label="Insert a row above"
        onClick={() => changeRows('add a row to', { op: 'insertRow', row: selection.top })}
      />
      <IconButton
        icon={Trash2}
        label={`Remove ${rows.length > 1 ? counted(rows.length, 'row') : 'the row'}`}
        disabled={rows.length === 0}
        onClick={() => changeRows('remove rows of', { op: 'removeRows', rows })}
      />
      <Button icon={Columns3} onClick={() => setDialog({ column: undefined })}>
        Add a column
      </Button>
      <IconButton
        icon={Pencil}
        label="Rename or remove your column"
        disabled={!table.columns[selection.left]?.own}
        onClick={() => setDialog({ column: selection.left })}
      />
      <IconButton
        icon={Maximize2}
        label="Show more rows"
        pressed={isTall.value}
        onClick={() => (isTall.value = !isTall.value)}
      />
    </>
  );
  const grid = { table, problems: own, selection, target, onSelect: setSelection, change };
  return (
    <Dock title={capital(name)} onClose={close} tools={tools}>
      <div class="table-dock" data-tall={isTall.value}>
        {own
          .filter((it) => !inCells.includes(it))
          .slice(0, 2)
          .map((it) => (
            <Message key={it.text} fault={it} />
          ))}
        <CellBar {...grid} />
        <GridView {...grid} />
      </div>
      {dialog && (
        <ColumnDialog {...{ table, apply }} {...dialog} onClose={() => setDialog(undefined)} />
      )}
    </Dock>
  );
}

export function TableDock({ name }: { name: string }): VNode {
  const table = useMemo(() => {
    try {
      return readTable(files.value, name);
    } catch (error) {
      return messageOf(error);
    }
  }, [name, files.value]);
  return typeof table === 'string' ? (
    <Dock title={capital(name)} onClose={close}>
      <div class="table-dock">
        <Notice kind="error">{table}. Mend the file, and drop it on the map.</Notice>
      </div>
    </Dock>
  ) : (
    <OpenTable {...{ name, table }} />
  );
}
