// Finds the header and the data among the titles, units and totals that surround them.
import { counted, quoted } from '../ui/format.js';
import { commonKind, isMissing, isValue, kindOf, type ValueKind } from './cells.js';
import { checkWidth } from './size.js';
import type { Row } from './table.js';

export interface Layout {
  names: string[];
  data: Row[];
  notes: string[];
}

const SAMPLE_ROWS = 300;
const NOT_A_NAME = /^[([].*[)\]]$|^[-–—°%#]|\d|^(units?|[kmc]?[gms]|[kM]?Wh?|h?Pa|m\/s|USD|EUR)$/;
const TOTAL = /^((grand |sub)?totals?|totale?|totaal|sum|summe|somme|gesamt|average|mean)\b/i;

const filled = (row: Row): number => row.cells.filter((cell) => cell !== '').length;
const hasValue = (row: Row): boolean => row.cells.some((cell) => isValue(kindOf(cell)));
/** A dash says "no unit" as often as "no value", but a row with NA in it is data. */
const isLabel = (row: Row): boolean =>
  !hasValue(row) && row.cells.every((cell) => /^[-–—]*$/.test(cell) || !isMissing(cell));
const widthOf = (rows: Row[]): number => rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
const totalLabel = (row: Row): number => row.cells.findIndex((cell) => TOTAL.test(cell));

/** The position of the first row in which most columns hold their usual kind of value, and none holds text. */
function firstFullRow(sample: Row[], kinds: (ValueKind | undefined)[]): number {
  const columns = kinds.flatMap((kind, i) => (kind ? [i] : []));
  return sample.findIndex(({ cells }) => {
    const found = columns.map((i) => kindOf(cells[i] ?? ''));
    return !found.includes('text') && found.filter((kind, i) => kind === kinds[columns[i]]).length > columns.length / 2;
  });
}

/** The fullest row. Of several that stand together, the last that looks like names rather than units or bad data. */
function likeliestHeader(labels: Row[]): Row {
  const most = Math.max(...labels.map(filled));
  const fullest = labels.filter((row) => filled(row) === most);
  const together = fullest.slice(fullest.findLastIndex((row, i) => fullest[i - 1]?.number !== row.number - 1));
  return together.findLast((row) => !row.cells.some((cell) => NOT_A_NAME.test(cell))) ?? together[0];
}

function findHeader(sample: Row[]): Row | undefined {
  const width = widthOf(sample);
  checkWidth(width);
  const withValues = sample.filter(hasValue);
  const kinds = Array.from({ length: width }, (_, i) => commonKind(withValues.map((row) => row.cells[i] ?? '')));
  const firstFull = firstFullRow(sample, kinds);
  const above = sample.slice(0, firstFull >= 0 ? firstFull : sample.indexOf(withValues[0]));
  const lastWithValues = kinds.findLastIndex((kind) => kind !== undefined);
  const isTitle = (row: Row): boolean => row.cells.length === 1 && lastWithValues > 0;
  const labels = above.filter((row) => isLabel(row) && !isTitle(row));
  // Failing those, a header may have numbers among its names, as in "date,2023,2024".
  if (labels.length === 0)
    return above.findLast((row) => !isTitle(row) && row.cells.some((cell, i) => kinds[i] && kindOf(cell) === 'text'));
  return likeliestHeader(labels);
}

function namesOf(header: readonly string[], width: number): string[] {
  const names = new Set<string>();
  for (let i = 0; i < width; i++) {
    const name = header[i]?.replace(/\s+/g, ' ') || `column ${i + 1}`;
    let unique = name;
    for (let copy = 2; names.has(unique); copy++) unique = `${name} (${copy})`;
    names.add(unique);
  }
  return [...names];
}

/** A row longer than the header has usually had a cell cut in two, which moves the rest into the wrong columns. */
function checkCellCounts(header: Row, data: Row[]): void {
  const long = data.find((row) => row.cells.length > header.cells.length);
  if (!long) return;
  throw new Error(
    `Row ${long.number} has ${counted(long.cells.length, 'cell')}, but the header in row ${header.number} names ${header.cells.length}. ` +
      'Name every column, and put quotes around any cell that holds the separator.',
  );
}

export function findLayout(rows: Row[]): Layout {
  if (rows.length === 0) throw new Error('The file is empty.');
  const sample = rows.slice(0, SAMPLE_ROWS);
  if (!sample.some(hasValue))
    throw new Error('No rows of numbers were found. Cells must be separated by commas, semicolons, tabs or bars.');
  const header = findHeader(sample);
  let start = header ? rows.indexOf(header) + 1 : 0;
  while (isLabel(rows[start])) start++;
  // "Total" is a row like any other in a table that has it all the way down.
  const labelIsData = sample.filter((row) => row !== header && totalLabel(row) >= 0).length > 3;
  const isFooter = (row: Row): boolean => isLabel(row) || (!labelIsData && totalLabel(row) >= 0);
  let stop = rows.length;
  while (stop > start + 1 && isFooter(rows[stop - 1])) stop--;

  const data = rows.slice(start, stop);
  const width = widthOf(data);
  checkWidth(width);
  if (header) checkCellCounts(header, data);
  const skipped = [...rows.slice(0, start), ...rows.slice(stop)].filter((row) => row !== header);
  const examples = skipped.slice(0, 3).map((row) => `row ${row.number} (${quoted(row.cells.join(' ').trim())})`);
  const notes =
    skipped.length === 0
      ? []
      : [
          `Left out ${counted(skipped.length, 'row')} around the data: ${examples.join(', ')}${skipped.length > 3 ? ', …' : '.'}`,
        ];
  if (!header) notes.push('No header was found, so the columns have numbers for names.');
  return { names: namesOf(header?.cells ?? [], width), data, notes };
}
