import type { ArrayFile } from '../array/array-file.js';
import { FILE } from '../array/brand.js';
import { laidOver, shapeFor } from '../array/given-layout.js';
import { checkRows } from '../array/input.js';
import { copyInto } from '../array/move.js';
import { wrap } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor } from '../array/result.js';
import { alternatives, describe, wrongKind, wrongValue } from '../check/describe.js';
import { orElse, readOptions, type Options } from '../check/options.js';
import { integer, isList, isObject } from '../check/values.js';
import { DTYPES, optionalDType, TRAITS, type DType } from '../layout/dtype.js';
import {
  checkShape,
  dense,
  isDense,
  narrowed,
  product,
  replaced,
  reversedAxes,
  sameShape,
  type ByteReader,
  type Readable,
} from '../layout/view.js';
import { NPY_MAGIC, readNpyHeader } from '../npy/header.js';
import { FileSet, OpenFile } from './descriptor.js';
import { joined } from './joined.js';

/** The options of `openFile`. They hold for each file of a list. A `.npy` file needs none. */
export interface OpenFileOptions<D extends DType = DType> {
  /** The element type of a raw file. */
  dtype?: D;
  /** It may hold one -1, for whatever length fits. By default the file is one axis. */
  shape?: number | readonly number[];
  /** The bytes to skip at the start of a raw file. */
  offset?: number;
}

const FN = 'openFile';
const OPTIONS = ['dtype', 'shape', 'offset'] as const;
type Settings = Options<(typeof OPTIONS)[number]>;

/** What starts the errors of checks that know nothing of files. */
const naming = ({ path }: OpenFile): string => `${FN}: '${path}'`;

/** The file from a byte offset on, which need not be a multiple of the element's width. */
const from = (file: OpenFile, start: number): ByteReader => ({
  readInto: (fn, target, offset) => file.readInto(fn, target, start + offset),
});

function startsWith(file: OpenFile, magic: string): boolean {
  const first = new Uint8Array(Math.min(magic.length, file.size));
  file.readInto(FN, first, 0);
  return String.fromCharCode(...first) === magic;
}

function npyRows(file: OpenFile, settings: Settings): Readable {
  const header = readNpyHeader(naming(file), dense(file, 'uint8', [file.size]));
  const { dtype, shape, data } = header;
  const refusal = (what: string, cure: string): RangeError =>
    new RangeError(`${FN}: '${file.path}' ${what}; load it with fromNpy, or save it again ${cure}`);
  if (header.isFortranOrder && !isDense(reversedAxes(dense(file, dtype, shape))))
    throw refusal('is in Fortran order, not row-major', 'with numpy.ascontiguousarray');
  if (header.isBigEndian && TRAITS[dtype].width > 1) throw refusal('is big-endian', 'little-endian');
  const wanted = optionalDType(FN, settings.dtype);
  if (wanted !== undefined && wanted !== dtype)
    throw new RangeError(`${FN}: '${file.path}' is a .npy file of ${dtype}, but dtype is '${wanted}'`);
  if (
    settings.shape !== undefined &&
    !sameShape(shapeFor(naming(file), 'shape', settings.shape, product(shape)), shape)
  ) {
    throw new RangeError(
      `${FN}: '${file.path}' is a .npy file of shape ${describe(shape)}, but shape is ${describe(settings.shape)}`,
    );
  }
  return dense(from(file, data.offset), dtype, shape);
}

function rawRows(file: OpenFile, settings: Settings): Readable {
  const dtype = optionalDType(FN, settings.dtype);
  if (dtype === undefined)
    throw new TypeError(`${FN}: a raw file such as '${file.path}' needs dtype: ${alternatives(DTYPES)}`);
  const offset = integer(naming(file), 'offset', orElse(settings.offset, 0), 0, file.size);
  const { width } = TRAITS[dtype];
  const bytes = file.size - offset;
  const { shape } = settings;
  // A shape with no -1 may leave bytes over, as when several arrays follow one another.
  const takesAll = shape === undefined || shape === -1 || (isList(shape) && Array.prototype.includes.call(shape, -1));
  if (takesAll && bytes % width !== 0) {
    throw new RangeError(
      `${FN}: '${file.path}' has ${bytes} bytes after offset ${offset}, which is no multiple of ${dtype}'s ${width}`,
    );
  }
  return laidOver(naming(file), dense(from(file, offset), dtype, [Math.floor(bytes / width)]), { shape, offset: 0 });
}

function rowsOf(file: OpenFile, settings: Settings): Readable {
  const isNpy =
    startsWith(file, NPY_MAGIC) ||
    (settings.dtype === undefined && (startsWith(file, 'PK\x03\x04') || /\.np[yz]$/i.test(file.path)));
  const rows =
    isNpy && (settings.offset === undefined || settings.offset === 0)
      ? npyRows(file, settings)
      : rawRows(file, settings);
  checkRows(FN, `'${file.path}'`, rows);
  return rows;
}

function readPaths(value: unknown): (string | URL)[] {
  const pathOf = (name: string, path: unknown): string | URL => {
    if (typeof path === 'string' || (isObject(path) && typeof path.href === 'string')) return path as string | URL;
    throw wrongKind(FN, name, 'a string or a file URL', path);
  };
  if (!Array.isArray(value)) return [pathOf('path', value)];
  if (value.length === 0) throw wrongValue(FN, 'paths', 'a list of at least one path', value);
  return Array.from(value, (path, i) => pathOf(`paths[${i}]`, path));
}

/** The rows of the files end to end, and those of each. */
function joinedRows(files: readonly OpenFile[], parts: readonly Readable[]): [Readable, [number, number][]] {
  const { dtype, shape } = parts[0];
  const kindOf = (rows: Readable): string => `${rows.dtype} rows of shape ${describe(rows.shape.slice(1))}`;
  let count = 0;
  const ranges = parts.map((part, i): [number, number] => {
    if (part.dtype !== dtype || !sameShape(part.shape.slice(1), shape.slice(1))) {
      throw new RangeError(
        `${FN}: '${files[i].path}' has ${kindOf(part)}, but '${files[0].path}' has ${kindOf(parts[0])}`,
      );
    }
    return [count, (count += part.shape[0])];
  });
  const whole = replaced(shape, 0, count);
  checkShape(FN, whole);
  const rowBytes = product(shape.slice(1)) * TRAITS[dtype].width;
  const readers = parts.map(({ base }) => base as ByteReader);
  const ends = ranges.map(([, stop]) => stop * rowBytes);
  return [dense(joined(readers, ends), dtype, whole), ranges];
}

/**
 * Opens a raw little-endian file, or a row-major `.npy`, of any size without loading it. A list of files with one dtype
 * and row shape is joined end to end. `batches` and `samples` take it in place of an array. Call `close()` when done,
 * or declare it with `using`.
 * @example samples(openFile('train.bin', { dtype: 'uint16' }), { inputLength: 256, targetLength: 256, shift: 1 })
 */
export function openFile<D extends DType = DType>(
  path: string | URL | readonly (string | URL)[],
  options?: OpenFileOptions<D>,
): ArrayFile<NoInfer<D>> {
  const settings = readOptions(FN, options, OPTIONS);
  const paths = readPaths(path);
  const set = new FileSet(paths.length);
  const files: OpenFile[] = [];
  let rows: Readable;
  let ranges: [number, number][];
  try {
    const parts = paths.map((location, i) => rowsOf((files[i] = new OpenFile(FN, location, set)), settings));
    [rows, ranges] = joinedRows(files, parts);
  } catch (error) {
    set.close();
    throw error;
  }
  const openRows = (fn: string): Readable => {
    set.checkOpen(fn, files[0]);
    return rows;
  };
  const close = (): void => set.close();
  const handle: ArrayFile<D> = {
    dtype: rows.dtype as D,
    shape: rows.shape.slice(),
    ranges,
    read(start = 0, stop = rows.shape[0], result = undefined) {
      const first = integer('read', 'start', start, 0, openRows('read').shape[0]);
      const part = narrowed(rows, first, integer('read', 'stop', stop, first, rows.shape[0]) - first);
      return wrap(
        copyInto(
          'read',
          part,
          resultFor('read', readOptions('read', result, RESULT_OPTIONS), rows.dtype, part.shape, []),
        ),
      );
    },
    close,
    ...(Symbol.dispose && { [Symbol.dispose]: close }),
  };
  return Object.defineProperty(handle, FILE, { value: openRows });
}
