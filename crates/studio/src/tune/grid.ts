// A table in Tabulator. The project's files stay the only truth: the grid asks for edits, and is
// then shown their result.
import {
  EditModule,
  FormatModule,
  FrozenColumnsModule,
  InteractionModule,
  KeybindingsModule,
  ResizeColumnsModule,
  ResizeTableModule,
  SelectRangeModule,
  Tabulator,
  type CellComponent,
  type ColumnDefinition,
  type RowComponent,
} from 'tabulator-tables';
import 'tabulator-tables/dist/css/tabulator.min.css';
import type { Fault, Table, TableColumn } from 'terrella/design';
import { cellAt, CHOICES_ID, problemsAt, spareRow, textAt, type Selection } from './cells';
import './grid.css';

Tabulator.registerModule([
  EditModule,
  FormatModule,
  FrozenColumnsModule,
  InteractionModule,
  KeybindingsModule,
  ResizeColumnsModule,
  ResizeTableModule,
  SelectRangeModule,
]);

export interface Listener {
  onSelect(selection: Selection): void;
  onType(row: number, column: number, text: string): void;
}

/** A row's number as `id`, and its cells by their indices. */
type Data = Record<string, string | number> & { id: number };

/** Tabulator would take a string for HTML. */
function plain(text: string): HTMLElement {
  return Object.assign(document.createElement('span'), { textContent: text });
}

function definition(
  table: Table,
  { heading, kind, own }: TableColumn,
  at: number,
): ColumnDefinition {
  const lengths = table.rows.map((row) => (row.isComment ? 0 : (row.cells[at]?.length ?? 0)));
  const letters = lengths.reduce((most, length) => Math.max(most, length), heading.length);
  return {
    title: '',
    field: String(at),
    width: Math.min(420, Math.max(72, 7.6 * letters + (kind === 'colour' ? 50 : 28))),
    cssClass: own ? `own ${kind}` : kind,
    titleFormatter: () => plain(heading),
    formatter: (cell) => plain(String(cell.getValue() ?? '')),
    editor: 'input',
    editorParams: { elementAttributes: { 'aria-label': heading, list: CHOICES_ID } },
  };
}

function dataOf(table: Table): Data[] {
  const spare = { number: spareRow(table), cells: table.columns.map(() => '') };
  return [...table.rows, spare].map(({ number, cells }) => ({
    ...Object.fromEntries(cells.entries()),
    id: number,
  }));
}

function columnsKey({ header, columns }: Table): string {
  return JSON.stringify([header, columns.map(({ heading, kind, own }) => [heading, kind, own])]);
}

/** Tabulator leaves the part that takes the focus without a role, and one heading without a name. */
function mendRoles(grid: HTMLElement): void {
  grid.removeAttribute('aria-owns');
  grid.querySelector('.tabulator-tableholder')?.setAttribute('role', 'rowgroup');
  grid.querySelector('.tabulator-table')?.removeAttribute('role');
  const name = Object.assign(plain('Row'), { className: 'unseen' });
  grid.querySelector('.tabulator-row-header .tabulator-col-title')?.replaceChildren(name);
}

export class Grid {
  private readonly tabulator: Tabulator;
  private problems: readonly Fault[] = [];
  private selection: Selection;
  private isRebuilding = false;
  private isEnded = false;
  /** Tabulator loads and selects in steps, which must not overtake each other. */
  private work: Promise<void>;

  constructor(
    private readonly element: HTMLElement,
    private table: Table,
    private readonly listener: Listener,
  ) {
    this.selection = cellAt(table.header + 1, 0);
    this.tabulator = new Tabulator(element, {
      height: '100%',
      columns: this.definitions(),
      data: dataOf(table),
      rowHeader: {
        field: 'id',
        width: 52,
        frozen: true,
        resizable: false,
      },
      rowFormatter: (row) => this.decorate(row),
      columnDefaults: { resizable: 'header' },
      editTriggerEvent: 'dblclick',
      selectableRange: 1,
      selectableRangeRows: true,
      selectableRangeColumns: true,
      // The published types lack these.
      ...{
        selectableRangeAutoFocus: false,
        selectableRangeBlurEditOnNavigate: true,
        selectableRangeCommitEditOnNavigate: true,
      },
    });
    this.work = new Promise((resolve) => this.tabulator.on('tableBuilt', resolve));
    this.then(() => mendRoles(element));
    this.tabulator.on('rangeAdded', () => this.noteSelection());
    this.tabulator.on('rangeChanged', () => this.noteSelection());
    this.tabulator.on('cellEdited', (cell) => {
      const [row, column] = [cell.getRow().getIndex() as number, Number(cell.getField())];
      listener.onType(row, column, String(cell.getValue()));
    });
  }

  /** Changes only the cells that differ, so that the selection and an open editor stay. */
  show(table: Table, problems: readonly Fault[]): void {
    this.then(async () => {
      const before = this.table;
      [this.table, this.problems] = [table, problems];
      const data = dataOf(table);
      const added = table.rows.length - before.rows.length;
      if (columnsKey(table) !== columnsKey(before) || added < 0 || added > 1) {
        await this.rebuild(data, columnsKey(table) !== columnsKey(before));
        return;
      }
      for (const [index, row] of this.tabulator.getRows().entries()) {
        const [now, next] = [row.getData(), data[index] ?? {}];
        if (Object.entries(next).some(([field, text]) => now[field] !== text))
          await row.update(next);
        this.decorate(row);
      }
      if (added > 0) await this.tabulator.addData(data.slice(-1));
    });
  }

  /** Selects a cell, brings it into view, and gives the grid the focus. */
  goTo(row: number, column: number): void {
    this.then(async () => {
      await this.select(row, column);
      this.focus();
    });
  }

  focus(): void {
    this.element.querySelector<HTMLElement>('.tabulator-tableholder')?.focus();
  }

  /** Opens the editor with all of its text selected, so that the key being pressed replaces it. */
  typeOver(): void {
    this.cell(this.selection.top, this.selection.left)?.edit(true);
    this.element.querySelector('input')?.select();
  }

  end(): void {
    this.then(() => this.tabulator.destroy());
    this.then(() => void (this.isEnded = true));
  }

  private then(step: () => void | Promise<void>): void {
    this.work = this.work.then(() => (this.isEnded ? undefined : step())).catch(reportError);
  }

  private definitions(): ColumnDefinition[] {
    return this.table.columns.map((column, at) => definition(this.table, column, at));
  }

  private cell(row: number, column: number): CellComponent | undefined {
    return this.tabulator.getRows()[row - this.table.header - 1]?.getCell(String(column));
  }

  private async rebuild(data: Data[], hasNewColumns: boolean): Promise<void> {
    this.isRebuilding = true;
    // A range that reaches past the new rows or columns would trip Tabulator's layout.
    this.selectOnly(this.cell(this.table.header + 1, 0));
    if (hasNewColumns) this.tabulator.setColumns(this.definitions());
    await this.tabulator.replaceData(data);
    mendRoles(this.element);
    this.isRebuilding = false;
    await this.select(this.selection.top, this.selection.left);
  }

  private async select(row: number, column: number): Promise<void> {
    const within = Math.max(this.table.header + 1, Math.min(row, spareRow(this.table)));
    const target = this.tabulator.getRow(within);
    await this.tabulator.scrollToRow(target, 'center', false);
    const cell = this.cell(within, Math.min(column, this.table.columns.length - 1));
    // Tabulator's `scrollToColumn` never resolves for a column that is in view.
    cell?.getElement().scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.selectOnly(cell);
    this.noteSelection();
  }

  private selectOnly(cell: CellComponent | undefined): void {
    // A range that began as whole rows or columns would keep their length.
    (this.tabulator.modules as { selectRange: { selecting: string } }).selectRange.selecting =
      'cell';
    if (cell) this.tabulator.getRanges()[0]?.setBounds(cell, cell);
  }

  private noteSelection(): void {
    const range = this.tabulator.getRanges()[0];
    if (!range || this.isRebuilding || Number.isNaN(range.getTopEdge())) return;
    const first = this.table.header + 1;
    this.selection = {
      top: first + range.getTopEdge(),
      bottom: first + range.getBottomEdge(),
      // The row's number is a column too.
      left: Math.max(0, range.getLeftEdge() - 1),
      right: Math.max(0, range.getRightEdge() - 1),
    };
    this.listener.onSelect(this.selection);
  }

  private decorate(row: RowComponent): void {
    const { table, problems } = this;
    const number = row.getIndex() as number;
    const source = table.rows[number - table.header - 1];
    const element = row.getElement();
    if (!element.firstChild) return;
    element.classList.toggle('comment', source?.isComment === true);
    element.classList.toggle('spare', !source);
    element.style.setProperty('--swatch', source?.colour ?? 'transparent');
    element.dataset.row = String(number);
    for (const [column, cell] of row.getCells().slice(1).entries()) {
      const own = problemsAt(table, problems, number, column);
      const shown = cell.getElement();
      shown.tabIndex = -1;
      shown.title = own.map(({ message }) => message).join('\n');
      shown.ariaInvalid = String(own.some(({ isWarning }) => !isWarning));
      shown.classList.toggle('warning', own.length > 0);
      shown.classList.toggle('empty', textAt(table, number, column) === '');
    }
  }
}
