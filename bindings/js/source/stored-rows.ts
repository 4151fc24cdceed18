// Where the rows of raw and .npy files lie, for `openFile` and `openSource`.
import { laidOver, shapeFor } from '../array/given-layout.js';
import { checkRows } from '../array/input.js';
import { copyOf } from '../array/move.js';
import { alternatives, describe } from '../check/describe.js';
import { orElse, type Options } from '../check/options.js';
import { integer, isList } from '../check/values.js';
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
  type Readable,
  type View,
} from '../layout/view.js';
import { NPY_MAGIC, readNpyHeader } from '../npy/header.js';
import { countUpTo } from './search.js';

/** The options of `openFile`, which `openSource` has too. They hold for each file of a list. A `.npy` file needs none. */
export interface OpenFileOptions<D extends DType = DType> {
  /** The element type of a raw file. */
  dtype?: D;
  /** It may hold one -1, for whatever length fits. By default the file is one axis. */
  shape?: number | readonly number[];
  /** The bytes to skip at the start of a raw file. */
  offset?: number;
}

export const FILE_OPTIONS = ['dtype', 'shape', 'offset'] as const;
type Settings = Options<(typeof FILE_OPTIONS)[number]>;

export interface StoredFile {
  /** For messages. */
  readonly name: string;
  /** In bytes. */
  readonly size: number;
  /** Its first bytes, as one axis of uint8: at least the header of a .npy file. */
  readonly head: Readable;
}

/** The rows of one file, which lie one after another from the byte `offset` on. */
export interface FileLayout {
  readonly name: string;
  readonly dtype: DType;
  readonly shape: readonly number[];
  readonly offset: number;
}

function npyLayout(fn: string, { name, size, head }: StoredFile, settings: Settings): FileLayout {
  const named = `${fn}: '${name}'`;
  const { dtype, shape, dataOffset, isFortranOrder, isBigEndian } = readNpyHeader(named, head, size);
  const refusal = (what: string, cure: string): RangeError =>
    new RangeError(`${named} ${what}; load it with fromNpy, or save it again ${cure}`);
  if (isFortranOrder && !isDense(reversedAxes(dense(undefined, dtype, shape))))
    throw refusal('is in Fortran order, not row-major', 'with numpy.ascontiguousarray');
  if (isBigEndian && TRAITS[dtype].width > 1) throw refusal('is big-endian', 'little-endian');
  const wanted = optionalDType(fn, settings.dtype);
  if (wanted !== undefined && wanted !== dtype)
    throw new RangeError(`${named} is a .npy file of ${dtype}, but dtype is '${wanted}'`);
  if (settings.shape !== undefined && !sameShape(shapeFor(named, 'shape', settings.shape, product(shape)), shape)) {
    throw new RangeError(
      `${named} is a .npy file of shape ${describe(shape)}, but shape is ${describe(settings.shape)}`,
    );
  }
  return { name, dtype, shape, offset: dataOffset };
}

function rawLayout(fn: string, { name, size }: StoredFile, settings: Settings): FileLayout {
  const named = `${fn}: '${name}'`;
  const dtype = optionalDType(fn, settings.dtype);
  if (dtype === undefined)
    throw new TypeError(`${fn}: a raw file such as '${name}' needs dtype: ${alternatives(DTYPES)}`);
  const offset = integer(named, 'offset', orElse(settings.offset, 0), 0, size);
  const { width } = TRAITS[dtype];
  const bytes = size - offset;
  const { shape } = settings;
  // A shape with no -1 may leave bytes over, as when several arrays follow one another.
  const takesAll = shape === undefined || shape === -1 || (isList(shape) && Array.prototype.includes.call(shape, -1));
  if (takesAll && bytes % width !== 0) {
    throw new RangeError(
      `${named} has ${bytes} bytes after offset ${offset}, which is no multiple of ${dtype}'s ${width}`,
    );
  }
  const elements = dense(undefined, dtype, [Math.floor(bytes / width)]);
  return { name, dtype, shape: laidOver(named, elements, { shape, offset: 0 }).shape, offset };
}

export function layoutOf(fn: string, file: StoredFile, settings: Settings): FileLayout {
  const first = copyOf(fn, narrowed(file.head, 0, Math.min(NPY_MAGIC.length, file.size)));
  const magic = String.fromCharCode(...(first.base as Uint8Array));
  const isNpy =
    magic === NPY_MAGIC ||
    (settings.dtype === undefined && (magic.startsWith('PK\x03\x04') || /\.np[yz]$/i.test(file.name)));
  const layout = (isNpy && orElse(settings.offset, 0) === 0 ? npyLayout : rawLayout)(fn, file, settings);
  checkRows(fn, `'${file.name}'`, layout);
  return layout;
}

/** `length` bytes from `offset` of a file, which belong at byte `at` of what is being read. */
type VisitPiece = (file: number, offset: number, at: number, length: number) => void;

/** The rows of several files, end to end. */
export interface JoinedRows {
  readonly dtype: DType;
  readonly shape: readonly number[];
  /** The rows of each file. */
  readonly ranges: [start: number, stop: number][];
  /** Visits, in order, each file's share of `length` bytes from the byte `offset` of the joined rows. */
  forEachPiece(offset: number, length: number, visit: VisitPiece): void;
}

export function joinRows(fn: string, files: readonly FileLayout[]): JoinedRows {
  const [first] = files;
  const kindOf = ({ dtype, shape }: FileLayout): string => `${dtype} rows of shape ${describe(shape.slice(1))}`;
  let count = 0;
  const ranges = files.map((file): [number, number] => {
    if (file.dtype !== first.dtype || !sameShape(file.shape.slice(1), first.shape.slice(1)))
      throw new RangeError(`${fn}: '${file.name}' has ${kindOf(file)}, but '${first.name}' has ${kindOf(first)}`);
    return [count, (count += file.shape[0])];
  });
  const shape = replaced(first.shape, 0, count);
  checkShape(fn, shape);
  const rowBytes = product(shape.slice(1)) * TRAITS[first.dtype].width;
  const ends = ranges.map(([, stop]) => stop * rowBytes);
  const forEachPiece: JoinedRows['forEachPiece'] = (offset, length, visit) => {
    for (let at = 0; at < length;) {
      const file = countUpTo(ends, offset + at);
      const stop = Math.min(length, ends[file] - offset);
      visit(file, files[file].offset + offset + at - (file === 0 ? 0 : ends[file - 1]), at, stop - at);
      at = stop;
    }
  };
  return { dtype: first.dtype, shape, ranges, forEachPiece };
}

/** The rows that `read(start, stop)` of a file or source asks for. */
export function rowsBetween<Base>(rows: View<Base>, start: unknown, stop: unknown): View<Base> {
  const [count] = rows.shape;
  const first = integer('read', 'start', orElse(start, 0), 0, count);
  return narrowed(rows, first, integer('read', 'stop', orElse(stop, count), first, count) - first);
}
