// A file within the limit in bytes may still have more rows or columns than a tab can hold.
import { counted, grouped } from '../ui/format.js';

const MOST_ROWS = 5e6;
const MOST_COLUMNS = 1000;

export function checkLength(rows: number): void {
  if (rows > MOST_ROWS) throw new Error(`This table has more than ${grouped(MOST_ROWS)} rows, which is the limit.`);
}

export function checkWidth(columns: number): void {
  if (columns <= MOST_COLUMNS) return;
  throw new Error(
    `This table has ${counted(columns, 'column')}, and the limit is ${grouped(MOST_COLUMNS)}. Time must run down the rows.`,
  );
}
