// Finds the header and the data among the titles, units and totals that surround them.
import { commonKind, isValue, kindOf, TOTAL, type ValueKind } from './cells.js';
import { MARKS, readNumber, unitOf } from './numbers.js';
import { checkSize, question, type Reading, type Row } from './table.js';
import { TIME_NAME } from './time.js';

type Kinds = (ValueKind | undefined)[];

const SAMPLE_ROWS = 100;
/** A table that starts after an empty row within so many rows is the real one, and what is above describes it. */
const DETAIL_ROWS = 10;
const UNIT = /^[([].*[)\]]$|^[-–—°%#]|^(units?|[kmc]?[gms]|[kM]?Wh?|h?Pa|m\/s|USD|EUR)$/;

const widthOf = (rows: Row[]): number => rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
/** A dash says "no unit" as often as "no value", but a row with NA in it is data. */
const isLabel = ({ cells }: Row): boolean => cells.every((cell) => /^[-–—]*$/.test(cell) || kindOf(cell) === 'text');

/** Whether most columns hold their usual kind of value, and none holds another. */
function isFull({ cells }: Row, kinds: Kinds): boolean {
  const pairs = kinds.flatMap((kind, i) => (kind ? [[kind, kindOf(cells[i] ?? '')]] : []));
  const present = pairs.filter(([, found]) => found !== 'missing');
  return present.length > pairs.length / 2 && present.every(([usual, found]) => usual === found);
}

function findHeader(sample: Row[], kinds: Kinds, from: number): Row | undefined {
  const [first, second] = sample;
  // pandas names columns 0, 1, 2 unless told otherwise, after an empty name for its index.
  const counts = first.cells.slice(first.cells[0] === '' ? 1 : 0);
  if (second && counts.every((cell, i) => cell === `${i}`)) {
    const areWhole = second.cells.every((cell) => /^-?\d*$/.test(cell));
    if (counts.length < first.cells.length || (counts.length > 2 && !areWhole)) return first;
    if (counts.length > 1 || !areWhole)
      throw question('headerRow', `Is row ${first.number}, “${counts.join(', ')}”, the header or data?`);
  }
  // Over numbers with no unit, 1M and 3M are names.
  const unitsIn = ({ cells }: Row): string[] => cells.filter((_, i) => kinds[i] === 'number').map(unitOf);
  if (
    second &&
    unitsIn(first).length > 0 &&
    sample.every((row) => unitsIn(row).every((unit) => !!unit === (row === first)))
  )
    return first;
  const full = sample.findIndex((row, i) => i >= from && isFull(row, kinds));
  const isTitle = (row: Row): boolean => row.cells.length === 1 && kinds.findLastIndex(Boolean) > 0;
  const above = sample
    .slice(0, full >= 0 ? full : sample.findIndex((row) => row.cells.some(isValue)))
    .filter((row) => !isTitle(row));
  let labels = above.slice(Math.max(0, above.indexOf(sample[from]))).filter(isLabel);
  // Failing those, a header may have numbers among its names, as in "date,2023,2024".
  if (labels.length === 0)
    return above.findLast(({ cells }) => cells.some((cell, i) => kinds[i] && kindOf(cell) === 'text'));
  const merits: ((row: Row) => number | boolean)[] = [
    ({ cells }) => cells.slice(1, kinds.length).filter(Boolean).length,
    (row) => labels.at(-1)!.number - row.number < labels.length - labels.indexOf(row),
    ({ cells }) => !cells.some((cell) => UNIT.test(cell)),
    ({ cells }) => new Set(cells.slice(0, kinds.length)).size,
    ({ cells }) => cells.length <= kinds.length,
    ({ cells }) => TIME_NAME.test(cells[kinds.indexOf('date')] ?? ''),
    ({ cells }) => !cells.some((cell) => /\d/.test(cell)),
  ];
  for (const merit of merits) {
    const scores = labels.map((row) => Number(merit(row)));
    labels = labels.filter((_, i) => scores[i] === Math.max(...scores));
  }
  if (labels.length === 1) return labels[0];
  throw question('headerRow', `Which is the header: row ${labels.map((row) => row.number).join(' or row ')}?`);
}

/** Whether a row holds the sum of some column of the rows above it, to within rounding. */
const sumsUp = ({ cells }: Row, above: Row[]): boolean =>
  MARKS.some((mark) => {
    const sumAt = (i: number): number =>
      above.reduce((sum, row) => sum + (readNumber(row.cells[i] ?? '', mark) || 0), 0);
    return cells.some((cell, i) => Math.abs(sumAt(i) / readNumber(cell, mark) - 1) < 0.01);
  });

export interface Layout {
  header?: Row;
  names: string[];
  data: Row[];
  skipped: Row[];
  /** The first row that seems to have a cell cut in two, which moves the rest into the wrong columns. */
  tooLong?: Row;
}

export function findLayout(rows: Row[], reading: Reading): Layout {
  const sample = rows.slice(0, SAMPLE_ROWS);
  checkSize('columns', widthOf(sample));
  const isSection = (row: Row): boolean =>
    isLabel(rows[0]) && !isLabel(rows[1]) && row.cells.length === rows[0].cells.length;
  const opensTable = (row: Row, i: number): boolean =>
    row.number > sample[i - 1]?.number + 1 && row.cells.length > 1 && isLabel(row) && !isSection(row);
  const from = Math.max(0, sample.slice(0, Math.min(DETAIL_ROWS, sample.length / 2 + 1)).findLastIndex(opensTable));
  const body = sample.slice(from).filter((row) => row.number > (reading.headerRow ?? 0) && row.cells.some(isValue));
  if (body.length === 0) throw question('separator', 'No rows of numbers were found. What separates the cells?');
  const kinds = Array.from({ length: widthOf(body) }, (_, i) => commonKind(body.map((row) => row.cells[i] ?? '')));
  const header =
    reading.headerRow === undefined
      ? findHeader(sample, kinds, from)
      : rows.find((row) => row.number === reading.headerRow);

  let [start, stop] = [header ? rows.indexOf(header) + 1 : 0, rows.length];
  while (start < stop && isLabel(rows[start])) start++;
  const isTotal = (row: Row): boolean => {
    const at = row.cells.findIndex((cell) => TOTAL.test(cell));
    if (at < 0 || row.cells.some((cell, i) => kinds[i] === 'date' && kindOf(cell) === 'date')) return false;
    const above = rows.slice(start, stop - 1).filter(({ cells }) => !TOTAL.test(cells[at] ?? ''));
    // In a column of names, "Total" may be a firm.
    return kinds[at] !== undefined || kinds.includes('date') || !/^total/i.test(row.cells[at]) || sumsUp(row, above);
  };
  while (stop > start + 1 && (isLabel(rows[stop - 1]) || isTotal(rows[stop - 1]))) stop--;
  const isData = (row: Row, i: number): boolean => reading.rows?.[row.number] ?? (i >= start && i < stop);
  const data = rows.filter((row, i) => row !== header && isData(row, i));
  const skipped = rows.filter((row, i) => row !== header && !isData(row, i));
  if (data.length === 0) throw question('headerRow', 'No rows of data are left.');
  const width = widthOf(data);
  checkSize('columns', width);

  // Under a header of several rows, pandas gives the name of the first column a row of its own.
  const isIndexName =
    kinds[0] === 'date' && rows[start - 1]?.cells.length === 1 && TIME_NAME.test(rows[start - 1].cells[0]);
  const names = new Set<string>();
  for (let i = 0; i < width; i++) {
    const name =
      (i === 0 && isIndexName ? rows[start - 1] : header)?.cells[i]?.replace(/\s+/g, ' ') || `column ${i + 1}`;
    let unique = name;
    for (let copy = 2; names.has(unique); copy++) unique = `${name} (${copy})`;
    names.add(unique);
  }
  // Words to the right of the named columns are remarks, if those hold only values.
  const named = header?.cells.length ?? 0;
  const takesRemarks = body.every(({ cells }) => !cells.slice(0, named).some((cell) => kindOf(cell) === 'text'));
  const tooLong = data.find(
    ({ cells, width }) =>
      header && width > header.width && cells.slice(named).some((cell) => isValue(cell) || !takesRemarks),
  );
  return { header, names: [...names], data, skipped, tooLong };
}
