import { fromNpy } from 'ndwindow';
import { readText } from '../files/text.js';
import { shapeText } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { readCsv } from './csv.js';
import { checkLength, checkWidth } from './size.js';
import type { Column, Dialect, Table } from './table.js';

export const isNpyName = (name: string): boolean => /\.np[yz]$/i.test(name);

function readNpy(bytes: Uint8Array): Table {
  const x = fromNpy(bytes);
  if (x.ndim < 1 || x.ndim > 2 || x.size === 0 || x.dtype.startsWith('complex')) {
    throw new Error(
      `A series needs real numbers of shape [rows] or [rows, columns], and this is ${x.dtype} ${shapeText(x.shape)}.`,
    );
  }
  const [rows, width = 1] = x.shape;
  checkLength(rows);
  checkWidth(width);
  const grid = x.reshape([rows, width]);
  const columnAt = (i: number): Column => ({
    name: `column ${i + 1}`,
    kind: 'number',
    values: grid.pick(null, i).copy({ dtype: 'float64' }).data,
  });
  return { columns: Array.from({ length: width }, (_, i) => columnAt(i)), notes: [] };
}

export async function readTableFile(
  { file, dialect }: { file: File; dialect: Dialect },
  progress: Progress,
): Promise<Table> {
  if (/\.(xlsx?|xlsm|ods|numbers)$/i.test(file.name))
    throw new Error('This is a spreadsheet. Save its sheet as CSV, and drop that.');
  progress('Opening the file');
  const bytes = new Uint8Array(await file.arrayBuffer());
  return isNpyName(file.name) ? readNpy(bytes) : readCsv(readText(bytes), dialect, progress);
}
