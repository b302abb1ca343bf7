// What the grid and the controls around it agree on.
import type { Fault, Table, TableEdit } from 'terrella/design';

/** Rows by their numbers, and columns by their indices. */
export interface Selection {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export function cellAt(row: number, column: number): Selection {
  return { top: row, bottom: row, left: column, right: column };
}

export function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The number of the empty row below the others, which becomes real once it is typed into. */
export function spareRow({ header, rows }: Table): number {
  return header + rows.length + 1;
}

export function textAt({ header, rows }: Table, row: number, column: number): string {
  return rows[row - header - 1]?.cells[column] ?? '';
}

export function fill({ top, bottom, left, right }: Selection, text: string): TableEdit[] {
  return span(top, bottom).flatMap((row) =>
    span(left, right).map((column) => ({ op: 'set' as const, row, column, text })),
  );
}

/** Whether a text from the clipboard is more than one cell. */
export function isManyCells(text: string): boolean {
  return /[\t\r\n]/.test(text.replace(/\r?\n$/, ''));
}

/** The column that a fault shows at. That of a whole row shows at its first. */
export function columnOf(table: Table, fault: Fault): number {
  return Math.max(
    0,
    table.columns.findIndex(({ name }) => name === fault.column),
  );
}

export function problemsAt(
  table: Table,
  all: readonly Fault[],
  row: number,
  column: number,
): Fault[] {
  return all.filter((fault) => fault.row === row && columnOf(table, fault) === column);
}

/** The list of the names that fit the selected column. */
export const CHOICES_ID = 'cell-choices';
