// The rows that the page shows of a file: both ends of the data, and what surrounds it.
import { MINUTE_MS } from '../table/dates.js';
import type { PreviewRow, Row, Table } from '../table/table.js';
import { clockText, offsetText } from './series.js';

const [FIRST_ROWS, LAST_ROWS, OUTSIDE_ROWS] = [4, 2, 30];

interface Layout {
  header?: Row;
  names: string[];
  data: Row[];
  skipped: Row[];
}

function valueText({ time, columns }: Table, name: string, index: number): string | undefined {
  const value = (name === time?.name ? time : columns.find((column) => column.name === name))?.values[index];
  if (value === undefined) return undefined;
  if (Number.isNaN(value)) return 'missing';
  if (name !== time?.name || !time.isDate) return String(value);
  const offset = time.offsets?.[index];
  return offset === undefined
    ? clockText(value).replace(' 00:00:00', '')
    : clockText(value + offset * MINUTE_MS) + offsetText(offset);
}

/** `layout` and `table` are given if reading got that far. The table's rows are still in the file's order. */
export function previewOf(rows: Row[], layout?: Layout, table?: Table): PreviewRow[] {
  if (!layout) return rows.slice(0, FIRST_ROWS * 2).map((row) => ({ ...row, role: 'data' }));
  const { header, names, data, skipped } = layout;
  const tooLong = data.findIndex(({ cells }) => cells.length > (header?.cells.length ?? Infinity));
  const unread = [table?.time, ...(table?.columns ?? [])].map((column) => column?.values.findIndex(Number.isNaN) ?? -1);
  const ends = Array.from({ length: FIRST_ROWS + LAST_ROWS }, (_, i) =>
    i < FIRST_ROWS ? i : data.length + FIRST_ROWS - i - 1,
  );
  const indexes = [...new Set([...ends, tooLong, ...unread.slice(0, OUTSIDE_ROWS)])].filter((index) => index in data);
  const outside = skipped.filter((_, i) => i < OUTSIDE_ROWS || i >= skipped.length - OUTSIDE_ROWS);
  return [
    ...(header ? [{ ...header, role: 'header' as const }] : []),
    ...outside.map((row) => ({ ...row, role: 'left-out' as const })),
    ...indexes.map((index) => ({
      ...data[index],
      role: 'data' as const,
      read: table && names.map((name) => valueText(table, name, index)),
    })),
  ].sort((a, b) => a.number - b.number);
}
