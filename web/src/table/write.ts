import Papa from 'papaparse';
import type { Progress } from '../work/progress.js';
import { DAY_MS } from './dates.js';
import type { Column } from './table.js';

const CHUNK_ROWS = 20_000;
/** Tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';
/** What a spreadsheet would run. Papa Parse puts an apostrophe before text that matches, and leaves numbers alone. */
const FORMULA = /^\s*[-=+@＝＋－＠]|^[\t\r]/;

/** Writes the dates of a column in ISO 8601, all with as much of the clock as any of them needs. */
export function dateWriter({ values, zoned }: Column): (time: number) => string {
  const allWhole = (unit: number): boolean => values.every((time) => !(time % unit));
  const length = !zoned && allWhole(DAY_MS) ? 10 : allWhole(1000) ? 19 : 23;
  return (time) => {
    const text = new Date(time).toISOString().slice(0, length);
    return zoned ? `${text}Z` : text.replace('T', ' ');
  };
}

/** Columns of one length as a CSV file. Missing values are empty cells. */
export function writeCsv(columns: readonly Column[], progress: Progress): Blob {
  const parts = [
    BYTE_ORDER_MARK,
    Papa.unparse([columns.map((column) => column.name)], { quotes: true, escapeFormulae: FORMULA }),
    '\r\n',
  ];
  const writers = columns.map((column) => (column.kind === 'date' ? dateWriter(column) : String));
  const length = columns[0].values.length;
  for (let start = 0; start < length; start += CHUNK_ROWS) {
    progress('Writing rows', start / length);
    const rows = Array.from({ length: Math.min(CHUNK_ROWS, length - start) }, (_, i) =>
      columns.map(({ values }, c) => (Number.isNaN(values[start + i]) ? '' : writers[c](values[start + i]))),
    );
    parts.push(Papa.unparse(rows), '\r\n');
  }
  return new Blob(parts, { type: 'text/csv' });
}
