// Text to rows of cells.
import Papa from 'papaparse';
import type { Progress } from '../work/progress.js';
import { isValue, kindOf } from './cells.js';
import type { Row, Separator } from './table.js';

/** A tie goes to the earlier one, since commas also stand inside numbers. */
const SEPARATORS: readonly Separator[] = ['\t', ';', '|', ','];
const SAMPLE_CHARACTERS = 65_536;
const CHUNK_CHARACTERS = 2 ** 20;
/** Excel reads and writes such a first line. */
const SEPARATOR_LINE = /^"?sep=([,;\t|])"?(?=\n)/;

/** Papa Parse's own guess goes by the rows' lengths, which a title or decimal commas lead astray. */
function guessSeparator(text: string): Separator {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const [first, ...others] = sample
    .trim()
    .split('\n')
    .map((line) => line.trim());
  const isOneColumn = !first.includes(',') && others.every((line) => kindOf(line) !== 'text');
  if (isOneColumn) return SEPARATORS[0];
  const valueCounts = SEPARATORS.map((delimiter) => {
    const cells = Papa.parse<string[]>(sample, { delimiter, newline: '\n', preview: 200 }).data.flat();
    return cells.filter((cell) => isValue(kindOf(cell.trim()))).length;
  });
  return SEPARATORS[valueCounts.indexOf(Math.max(...valueCounts))];
}

/** Trims the cells, and drops the empty ones at the end. */
function tidied(cells: string[]): string[] {
  for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

export function splitRows(
  text: string,
  given: Separator | undefined,
  progress: Progress,
): { rows: Row[]; separator: Separator } {
  const body = text.replace(SEPARATOR_LINE, '');
  const separator = given ?? (SEPARATOR_LINE.exec(text)?.[1] as Separator | undefined) ?? guessSeparator(body);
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
        if (tidied(cells).length > 0) rows.push({ number, cells });
      }
      progress('Reading rows', meta.cursor / body.length);
    },
  } as const;
  Papa.parse<string[]>(body, config);
  return { rows, separator };
}
