// Text to rows of cells.
import Papa from 'papaparse';
import type { Progress } from '../work/progress.js';
import { isValue, kindOf } from './cells.js';
import { checkSize, type Row } from './table.js';

/** A tie goes to the earlier one, since commas also stand inside numbers. */
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE_CHARACTERS = 65_536;
const SAMPLE_ROWS = 100;
const CHUNK_CHARACTERS = 2 ** 20;
/** Excel reads and writes such a first line. */
const SEPARATOR_LINE = /^"?sep=([,;\t|])"?(?=\n)/;

/** Whether the lines are single numbers such as 1,5, under a header that has no comma. */
function commasAreInNumbers(sample: string): boolean {
  const lines = sample
    .split('\n', SAMPLE_ROWS)
    .map((line) => line.trim())
    .filter((line) => line !== '');
  const isText = (line: string): boolean => kindOf(line) === 'text';
  const first = lines.findIndex((line) => !isText(line));
  return first > 0 && !lines.slice(first - 1).some((line) => line.includes(',') && isText(line));
}

/** Papa Parse's own guess goes by the rows' lengths, which a title or decimal commas lead astray. */
function guessSeparator(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const candidates = SEPARATORS.filter((each) => each !== ',' || !commasAreInNumbers(sample));
  const valueCounts = candidates.map((delimiter) => {
    const cells = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: SAMPLE_ROWS }).data.flat();
    return cells.filter((cell) => isValue(cell.trim())).length;
  });
  return candidates[valueCounts.indexOf(Math.max(...valueCounts))];
}

/** Trims the cells, and drops the empty ones at the end. */
function tidied(cells: string[]): string[] {
  for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

export function splitRows(
  text: string,
  given: string | undefined,
  progress: Progress,
): { rows: Row[]; separator: string } {
  const body = text.replace(SEPARATOR_LINE, '');
  const separator = given ?? SEPARATOR_LINE.exec(text)?.[1] ?? guessSeparator(body);
  const rows: Row[] = [];
  let number = 0;
  const config = {
    delimiter: separator,
    newline: '\n',
    chunkSize: CHUNK_CHARACTERS,
    chunk({ data, errors, meta }: Papa.ParseResult<string[]>): void {
      // A row that runs on into the next chunk is parsed again there, so its errors do not count yet.
      const broken = errors.find(({ row = 0 }) => row < data.length);
      if (broken)
        throw new Error(`Row ${number + (broken.row ?? 0) + 1} has a quotation mark (") that is not closed properly.`);
      for (const cells of data) {
        number++;
        const width = cells.length;
        if (tidied(cells).length > 0) rows.push({ number, cells, width });
      }
      checkSize('rows', rows.length - 1);
      progress('Reading rows', meta.cursor / body.length);
    },
  } as const;
  Papa.parse<string[]>(body, config);
  return { rows, separator };
}
