import type { Decoding } from '../files/decode.js';
import { grouped } from '../ui/format.js';

export interface Column {
  name: string;
  /** NaN where a cell is missing. Dates are milliseconds since 1970. */
  values: Float64Array;
  /** Its position in a line of the file, if `parseFloat` or `Date.parse` is enough to read it. */
  plainAt?: number;
}

export interface TimeColumn extends Column {
  isDate: boolean;
  /** The IANA zone that the user chose. */
  zone?: string;
  /** Without `zone`: for each row, the minutes that its clock is ahead of UTC, if the file says. */
  offsets?: Float64Array;
  /** Each row's cell, padded to `width`. One string crosses to a Worker far faster than a million. */
  written?: { text: string; width: number };
}

/** The series in a table, which stand one after the other, and how many rows each has. */
export interface Groups {
  name: string;
  labels: string[];
  counts: number[];
}

/** The rows of each group are in order of time, and each has one. */
export interface Table {
  time?: TimeColumn;
  groups?: Groups;
  columns: Column[];
  /** Whether the file has its newest rows first, so that rows of one time were turned round too. */
  isReversed?: boolean;
  /** Whatever was skipped or assumed in reading, as sentences for the user. */
  notes: string[];
  /** Where the data is, if cutting the file at line ends and separators is enough to find it. */
  lines?: { start: number; stop: number; separator: string };
}

/** What the user has said about a file. Whatever is absent is worked out. Rows and columns count from 1; 0 is none. */
export interface Reading {
  separator?: string;
  headerRow?: number;
  timeColumn?: number;
  clockColumn?: number;
  groupColumn?: number;
  format?: string;
  language?: string;
  /** Luxon's, in place of `format`. */
  pattern?: string;
  unreadDates?: 'leave out';
  zone?: string;
  decimalMark?: 'point' | 'comma';
  /** Whether to use a row, by its number. */
  rows?: Record<number, boolean>;
}

/** A row that is not empty, with its number as a spreadsheet would show it. */
export interface Row {
  number: number;
  cells: string[];
  /** How many cells it has, with the empty ones at its end. */
  width: number;
}

export interface PreviewRow extends Omit<Row, 'width'> {
  role: 'header' | 'data' | 'left-out';
  /** What each cell that is used was read as. */
  read?: (string | undefined)[];
}

/** How far reading got: the ends of the file as they were read, the settings used, and the table or what stopped it. */
export interface Outcome {
  names: string[];
  preview: PreviewRow[];
  used: Reading;
  decoding?: Decoding;
  table?: Table;
  problem?: { message: string; setting?: keyof Reading };
}

/** An error that the user can settle with one setting. */
export const question = (setting: keyof Reading, message: string): Error =>
  Object.assign(new Error(message), { setting });

const MOST = { rows: 5e6, columns: 1000, groups: 10_000 };

/** A file within the limit in bytes may still have more rows or columns than a tab can hold. */
export function checkSize(what: keyof typeof MOST, count: number): void {
  if (count > MOST[what])
    throw new Error(`This table has more than ${grouped(MOST[what])} ${what}, which is the limit.`);
}
