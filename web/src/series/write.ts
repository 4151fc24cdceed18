import { toNpy } from 'ndwindow';
import Papa from 'papaparse';
import type { Progress } from '../work/progress.js';
import { codesOf } from './groups.js';
import { clockTimes, stacked, timeText, type Series } from './series.js';

const CHUNK_ROWS = 20_000;
/** Tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';
/** What a spreadsheet would run. Papa Parse puts an apostrophe before text that matches, and leaves numbers alone. */
const FORMULA = /^\s*[-=+@＝＋－＠]|^[\t\r]/;

/** A series as a CSV file. Times are as they were written, and missing values are empty cells. */
export function seriesAsCsv({ time, groups, columns }: Series, progress: Progress): Blob {
  const names = [time, groups, ...columns].flatMap((column) => column?.name ?? []);
  const codes = groups && codesOf(groups);
  const parts = [BYTE_ORDER_MARK, Papa.unparse([names], { quotes: true, escapeFormulae: FORMULA }), '\r\n'];
  const cellsOf = (row: number): (string | number)[] => [
    ...(time ? [time.isDate || time.written ? timeText(time, row) : time.values[row]] : []),
    ...(codes ? [groups.labels[codes[row]]] : []),
    ...columns.map(({ values }) => (Number.isNaN(values[row]) ? '' : values[row])),
  ];
  const length = columns[0].values.length;
  for (let start = 0; start < length; start += CHUNK_ROWS) {
    progress('Writing rows', start / length);
    const rows = Array.from({ length: Math.min(CHUNK_ROWS, length - start) }, (_, i) => cellsOf(start + i));
    parts.push(Papa.unparse(rows, { escapeFormulae: FORMULA }), '\r\n');
  }
  return new Blob(parts, { type: 'text/csv' });
}

/** A table as it was read, for copied code to load: the times, the times by the clock, and then the columns. */
export function tableAsNpy({ time, columns }: Series): Blob {
  return new Blob([toNpy(stacked(time ? [time, { ...time, values: clockTimes(time) }, ...columns] : columns))]);
}
