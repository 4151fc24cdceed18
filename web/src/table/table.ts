import type { DateOrder } from './dates.js';
import type { DecimalMark } from './numbers.js';

export interface Column {
  name: string;
  /** Dates are milliseconds since 1970, in UTC. */
  kind: 'number' | 'date';
  /** NaN where a cell is missing. */
  values: Float64Array;
  /** Whether the dates named a time zone. */
  zoned?: boolean;
}

export interface Table {
  columns: Column[];
  /** Whatever was skipped or assumed in reading, as sentences for the user. */
  notes: string[];
}

export type Separator = ',' | ';' | '\t' | '|';

/** What the user has said about a file. Whatever is absent is worked out from the file. */
export interface Dialect {
  separator?: Separator;
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
}

/** A row that is not empty, with its number as a spreadsheet would show it. */
export interface Row {
  number: number;
  cells: string[];
}
