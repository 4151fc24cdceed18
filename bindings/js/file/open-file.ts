import type { ArrayFile } from '../array/array-file.js';
import { FILE } from '../array/brand.js';
import { copyInto } from '../array/move.js';
import { wrap } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import { wrongKind, wrongValue } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { isObject } from '../check/values.js';
import type { DType } from '../layout/dtype.js';
import { dense, type ByteReader, type Readable } from '../layout/view.js';
import {
  FILE_OPTIONS,
  joinRows,
  layoutOf,
  rowsBetween,
  type JoinedRows,
  type OpenFileOptions,
} from '../source/stored-rows.js';
import { FileSet, OpenFile } from './descriptor.js';

const FN = 'openFile';

function readPaths(value: unknown): (string | URL)[] {
  const pathOf = (name: string, path: unknown): string | URL => {
    if (typeof path === 'string' || (isObject(path) && typeof path.href === 'string')) return path as string | URL;
    throw wrongKind(FN, name, 'a string or a file URL', path);
  };
  if (!Array.isArray(value)) return [pathOf('path', value)];
  if (value.length === 0) throw wrongValue(FN, 'paths', 'a list of at least one path', value);
  return Array.from(value, (path, i) => pathOf(`paths[${i}]`, path));
}

const readerOf = (files: readonly OpenFile[], joined: JoinedRows): ByteReader => ({
  readInto: (fn, target, offset) =>
    joined.forEachPiece(offset, target.length, (file, from, at, length) =>
      files[file].readInto(fn, length === target.length ? target : target.subarray(at, at + length), from),
    ),
});

/**
 * Opens a raw little-endian file, or a row-major `.npy`, of any size without loading it. A list of files with one dtype
 * and row shape is joined end to end. `batches`, `samples` and `mapTiles` take it in place of an array. Call `close()` when done,
 * or declare it with `using`.
 * @example samples(openFile('train.bin', { dtype: 'uint16' }), { inputLength: 256, targetLength: 256, shift: 1 })
 */
export function openFile<D extends DType = DType>(
  path: string | URL | readonly (string | URL)[],
  options?: OpenFileOptions<D>,
): ArrayFile<NoInfer<D>> {
  const settings = readOptions(FN, options, FILE_OPTIONS);
  const paths = readPaths(path);
  const set = new FileSet(paths.length);
  const files: OpenFile[] = [];
  let joined: JoinedRows;
  try {
    const layouts = paths.map((location, i) => {
      const file = (files[i] = new OpenFile(FN, location, set));
      return layoutOf(FN, { name: file.path, size: file.size, head: dense(file, 'uint8', [file.size]) }, settings);
    });
    joined = joinRows(FN, layouts);
  } catch (error) {
    set.close();
    throw error;
  }
  const rows = dense(readerOf(files, joined), joined.dtype, joined.shape);
  const openRows = (fn: string): Readable => {
    set.checkOpen(fn, files[0]);
    return rows;
  };
  const close = (): void => set.close();
  const handle: ArrayFile<D> = {
    dtype: rows.dtype as D,
    shape: rows.shape.slice(),
    ranges: joined.ranges,
    read(start, stop, result) {
      const part = rowsBetween(openRows('read'), start, stop);
      const out = resultFor('read', readOptions('read', result, RESULT_OPTIONS), rows.dtype, part.shape, []);
      return wrap(copyInto('read', part, out));
    },
    [Symbol.toStringTag]: 'ArrayFile',
    close,
    ...(Symbol.dispose && { [Symbol.dispose]: close }),
  };
  return Object.defineProperty(handle, FILE, { value: openRows });
}
