// The start of the copied code. It sets `x`, any `groups`, and `times` if asked, to just what the page has, and needs no
// other package.
import { withoutExtension } from '../files/download.js';
import type { Column, Table, TimeColumn } from '../table/table.js';
import { literal } from '../ui/code.js';
import { sampleCode } from './sample.js';
import { clockTimes, type Series } from './series.js';

/** A table, and the file that it came from unless it is the sample. */
export interface Origin {
  table: Table;
  fileName?: string;
}

/** Which times the code needs: the moments, or what each row's own clock showed. */
type Times = 'moments' | 'clocks';

export interface Code {
  imports: string[];
  lines: string[];
}

/** The most values that are written into the code. */
const MOST_INLINE = 6000;
const READ_FILE = "import { readFileSync } from 'node:fs';";

const isNpy = (fileName: string): boolean => /\.np[yz]$/i.test(fileName);
const columnsOf = ({ time, columns }: Series): Column[] => (time ? [time, ...columns] : columns);

/** Whether a few lines of plain JavaScript read these columns from the file just as the page did. */
const isPlain = ({ table, fileName = '' }: Origin, series: Series): boolean =>
  (isNpy(fileName) || table.lines !== undefined) && columnsOf(series).every(({ plainAt }) => plainAt !== undefined);

export const needsSavedTable = (origin: Origin, series: Series): boolean =>
  origin.fileName !== undefined &&
  !isPlain(origin, series) &&
  columnsOf(series).length * series.columns[0].values.length > MOST_INLINE;

export const savedTableName = (fileName: string): string => `${withoutExtension(fileName)}-as-read.npy`;

function dateCode({ plainAt, offsets }: TimeColumn, times?: Times): string {
  if (!offsets) return `Date.parse(row[${plainAt}] + 'Z')`;
  return `Date.parse(row[${plainAt}]${times === 'clocks' ? String.raw`.replace(/[-+]\d\d:\d\d$/, 'Z')` : ''})`;
}

function recordsCode(origin: Origin, series: Series, times?: Times): Code {
  const { table, fileName } = origin;
  const { time, columns } = series;
  const names = `// ${columns.map(({ name }) => literal(name)).join(', ')}`;
  /** The lines that take the times and `x` from `records`. */
  const picks = (timeCode: string, cellCode: (column: Column) => string): string[] => [
    ...(times ? [`const times = records.map((row) => ${timeCode});`] : []),
    `const x = records.map((row) => [${columns.map(cellCode).join(', ')}]); ${names}`,
  ];
  const after = (count: number) => (column: Column) => `row[${count + table.columns.indexOf(column)}]`;

  if (fileName === undefined)
    return { imports: [], lines: [...sampleCode(columns[0].values.length), ...picks('row[0]', after(1))] };

  if (isPlain(origin, series)) {
    const cellCode = ({ plainAt }: Column): string => `${table.lines ? 'parseFloat' : 'Number'}(row[${plainAt}])`;
    const opening = table.lines
      ? [
          `const records = readFileSync(${literal(fileName)}, 'utf8')`,
          String.raw`  .split(/\r*\n|\r/)`,
          `  .slice(${table.lines.start}, ${table.lines.stop})`,
          `  .map((line) => line.split(${literal(table.lines.separator)}).map((cell) => cell.trim()))`,
        ]
      : [
          `const records = fromNpy(readFileSync(${literal(fileName)}))`,
          `  .reshape([-1, ${table.columns.length}])`,
          '  .toArray()',
        ];
    const sorting = [
      '  .filter((row) => Number.isFinite(timeOf(row)))',
      ...(table.isReversed ? ['  .reverse()'] : []),
      '  .sort((a, b) => timeOf(a) - timeOf(b))',
    ];
    const chain = `${[...opening, ...(time ? sorting : [])].join('\n')};`;
    const timeOf = time ? [`const timeOf = (row) => ${time.isDate ? dateCode(time, times) : cellCode(time)};`] : [];
    return {
      imports: table.lines ? [] : ['fromNpy'],
      lines: [READ_FILE, ...timeOf, chain, ...picks('timeOf(row)', cellCode)],
    };
  }

  if (needsSavedTable(origin, series)) {
    const lines = [
      READ_FILE,
      '// This file comes from “Download the table as read”, at the top of the page.',
      `const records = fromNpy(readFileSync(${literal(savedTableName(fileName))})).toArray();`,
      ...picks(times === 'clocks' ? 'row[1]' : 'row[0]', after(time ? 2 : 0)),
    ];
    return { imports: ['fromNpy'], lines };
  }

  const rows = Array.from(columns[0].values, (_, row) => columns.map(({ values }) => values[row]));
  const lines = [
    `${names} of ${literal(fileName)}, as read${time ? ', oldest first' : ''}`,
    ...(time && times ? [`const times = ${literal([...(times === 'clocks' ? clockTimes(time) : time.values)])};`] : []),
    `const x = ${literal(rows)};`,
  ];
  return { imports: [], lines };
}

export function loadingCode(origin: Origin, series: Series, times?: Times): Code {
  const { imports, lines } = recordsCode(origin, series, times);
  const sizes = series.groups?.labels.map((label, i) => [label, series.groups!.counts[i]]);
  const groups = sizes ? [`const groups = ${literal(sizes)}.flatMap(([label, rows]) => Array(rows).fill(label));`] : [];
  return { imports, lines: [...lines, ...groups, ''] };
}
