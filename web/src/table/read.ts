import { fromNpy } from 'ndwindow';
import { readText, type Answers } from '../files/decode.js';
import { previewOf } from '../series/preview.js';
import { inTimeOrder } from '../series/series.js';
import { counted, messageOf, quoted, shapeText } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { readColumns } from './columns.js';
import { findLayout } from './layout.js';
import { splitRows } from './rows.js';
import { checkSize, question, type Outcome, type Reading, type Row } from './table.js';

function readNpy(bytes: Uint8Array, { timeColumn = 0 }: Reading): Outcome {
  const x = fromNpy(bytes);
  if (x.ndim < 1 || x.ndim > 2 || x.size === 0 || x.dtype.startsWith('complex')) {
    throw new Error(
      `A series needs real numbers of shape [rows] or [rows, columns], and this is ${x.dtype} ${shapeText(x.shape)}.`,
    );
  }
  const [rows, width = 1] = x.shape;
  checkSize('rows', rows);
  checkSize('columns', width);
  const grid = x.reshape([rows, width]);
  const names = Array.from({ length: width }, (_, i) => `column ${i + 1}`);
  const columns = names.map((name, i) => ({
    name,
    values: grid.pick(null, i).copy({ dtype: 'float64' }).data,
    plainAt: i,
  }));
  const time = timeColumn > 0 ? { ...columns[timeColumn - 1], isDate: false } : undefined;
  return { names, preview: [], used: { timeColumn }, table: inTimeOrder({ time, columns, notes: [] }) };
}

/** CSV text whose lines end in \n. What goes wrong once it is cut into rows is a `problem`, for the user to mend. */
function readCsv(text: string, isUtf8: boolean, given: Reading, progress: Progress): Outcome {
  const { rows, separator } = splitRows(text, given.separator, progress);
  if (rows.length === 0) throw new Error('The file is empty.');
  const used = { ...given, separator };
  const outcome: Outcome = { names: [], preview: previewOf(rows), used };
  try {
    const layout = findLayout(rows, given);
    const { header, names, data, skipped, tooLong } = layout;
    Object.assign(outcome, { names, preview: previewOf(rows, layout) });
    used.headerRow = header?.number ?? 0;
    if (tooLong) {
      const counts = `${counted(tooLong.cells.length, 'cell')}, but the header in row ${header!.number} names ${header!.cells.length}`;
      const cure = 'Leave it out, or put quotes around any cell that holds the separator.';
      throw question('headerRow', `Row ${tooLong.number} has ${counts}. ${cure}`);
    }
    const { table, written, labels } = readColumns(layout, given, used, progress);
    const example = (row: Row): string => `row ${row.number} (${quoted(row.cells.join(' ').trim())})`;
    if (skipped.length > 0)
      table.notes.unshift(
        `Left out ${counted(skipped.length, 'row')}: ${skipped.slice(0, 3).map(example).join(', ')}${skipped.length > 3 ? ', …' : '.'}`,
      );
    if (!header) table.notes.push('There is no header, so the columns have numbers for names.');
    if (names.length === 1 && data.some(({ cells }) => cells[0].includes(',')))
      table.notes.push('The commas were read as part of the values. If they separate columns, choose the “Separator”.');
    const [start, stop] = [data[0].number - 1, data.at(-1)!.number];
    if (isUtf8 && !text.includes('"') && !labels && stop - start === data.length)
      table.lines = { start, stop, separator };
    outcome.preview = previewOf(rows, layout, table);
    outcome.table = inTimeOrder(table, written, labels);
  } catch (error) {
    outcome.problem = { message: messageOf(error), setting: (error as Outcome['problem'])?.setting };
  }
  return outcome;
}

export async function readTableFile(
  { file, reading, answers }: { file: File; reading: Reading; answers?: Answers },
  progress: Progress,
): Promise<Outcome> {
  if (/\.(xlsx?|xlsm|ods|numbers)$/i.test(file.name))
    throw new Error('This is a spreadsheet. Save its sheet as CSV, and drop that.');
  progress('Opening the file');
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.np[yz]$/i.test(file.name)) return readNpy(bytes, reading);
  const { text, ...decoding } = readText(bytes, answers);
  if (text === undefined) return { names: [], preview: [], used: {}, decoding };
  return { ...readCsv(text, decoding.encoding === 'utf-8', reading, progress), decoding };
}
