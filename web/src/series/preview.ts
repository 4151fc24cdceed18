// The rows that the page shows of a file: both ends of the data, and what surrounds it.
import type { Layout } from '../table/layout.js';
import type { PreviewRow, Row, Table } from '../table/table.js';
import { isoText } from './series.js';

const [FIRST_ROWS, LAST_ROWS, OUTSIDE_ROWS] = [4, 2, 30];

function valueText({ time, columns }: Table, name: string, index: number): string | undefined {
  const value = (name === time?.name ? time : columns.find((column) => column.name === name))?.values[index];
  if (value === undefined) return undefined;
  if (Number.isNaN(value)) return 'missing';
  if (name !== time?.name || !time.isDate) return String(value);
  return isoText(time, index).replace(/ 00:00:00$/, '');
}

const shown = ({ number, cells }: Row, role: PreviewRow['role']): PreviewRow => ({ number, cells, role });

/** `layout` and `table` are given if reading got that far. The table's rows are still in the file's order. */
export function previewOf(rows: Row[], layout?: Layout, table?: Table): PreviewRow[] {
  if (!layout) return rows.slice(0, FIRST_ROWS * 2).map((row) => shown(row, 'data'));
  const { header, names, data, skipped } = layout;
  const tooLong = data.indexOf(layout.tooLong!);
  const unread = [table?.time, ...(table?.columns ?? [])].map((column) => column?.values.findIndex(Number.isNaN) ?? -1);
  const ends = Array.from({ length: FIRST_ROWS + LAST_ROWS }, (_, i) =>
    i < FIRST_ROWS ? i : data.length + FIRST_ROWS - i - 1,
  );
  const indexes = [...new Set([...ends, tooLong, ...unread.slice(0, OUTSIDE_ROWS)])].filter((index) => index in data);
  const outside = skipped.filter((_, i) => i < OUTSIDE_ROWS || i >= skipped.length - OUTSIDE_ROWS);
  return [
    ...(header ? [shown(header, 'header')] : []),
    ...outside.map((row) => shown(row, 'left-out')),
    ...indexes.map((index) => ({
      ...shown(data[index], 'data'),
      read: table && names.map((name) => valueText(table, name, index)),
    })),
  ].sort((a, b) => a.number - b.number);
}
