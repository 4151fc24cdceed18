// Reading nested plain arrays.
import { describe } from '../check/describe.js';
import { isList, isObject } from '../check/values.js';
import { allocate } from '../layout/allocate.js';
import { isBig, isComplex } from '../layout/dtype.js';
import { CLAMP_ADVICE, clamped, isComplexValue, misfitText } from '../layout/scalar.js';
import { dense, product, sameShape, withOverflow, type View } from '../layout/view.js';
import { MAX_RANK } from '../schema.generated.js';
import { hasBrand, NDARRAY } from './brand.js';
import { checkExactInFloat64, type Conversion } from './conversion.js';
import { appendInto } from './move.js';

/** Engines slow down or die on plain arrays much longer than this. */
export const MAX_PLAIN_ENTRIES = 2 ** 26;

/** Each inner list costs as much memory as several entries. */
const MAX_PLAIN_LISTS = 2 ** 24;

export function checkPlainSize(fn: string, shape: readonly number[]): void {
  let lists = 0;
  let entries = shape[0] ?? 1;
  for (let axis = 1; axis < shape.length; entries *= shape[axis++]) lists += entries;
  if (lists <= MAX_PLAIN_LISTS && entries <= MAX_PLAIN_ENTRIES) return;
  throw new RangeError(
    `${fn}: shape ${describe(shape)} is over the limit of 2^26 entries in 2^24 rows for plain arrays; use typed arrays`,
  );
}

type ReadRow = (name: string, row: unknown) => View;

const isPlain = (value: unknown): value is unknown[] => Array.isArray(value);

class Nested {
  readonly shape: number[] = [];
  /** The entry at index 0 on every axis. */
  readonly first: unknown;
  readonly #fn: string;
  readonly #name: string;
  readonly #root: unknown[];

  constructor(fn: string, name: string, root: unknown[]) {
    this.#fn = fn;
    this.#name = name;
    this.#root = root;
    let entry: unknown = root;
    for (; isPlain(entry); entry = entry[0]) {
      if (this.shape.push(entry.length) > MAX_RANK) {
        throw new RangeError(`${fn}: ${name} contains itself, or is nested beyond the highest rank, ${MAX_RANK}`);
      }
    }
    this.first = entry;
    checkPlainSize(fn, this.shape);
  }

  /** Calls `visit` with each innermost list and the flat position of its first entry. */
  forEachRow(visit: (row: ArrayLike<unknown>, position: number) => void): void {
    const { shape } = this;
    const descend = (list: unknown, axis: number, index: number): void => {
      if (!isPlain(list) && hasBrand(list, NDARRAY) && (list.shape as number[])[0] === shape[axis])
        list = [...(list as unknown as unknown[])];
      if (!isList(list) || list.length !== shape[axis])
        throw this.uneven(index, axis, list, `a list of ${shape[axis]}`);
      if (axis === shape.length - 1) return visit(list, index * shape[axis]);
      for (let i = 0; i < shape[axis]; i++) descend(list[i], axis + 1, index * shape[axis] + i);
    };
    descend(this.#root, 0, 0);
  }

  /** `x[1][2]`, for a flat position among the first `depth` axes. */
  path(position: number, depth = this.shape.length): string {
    let path = '';
    for (let axis = depth - 1; axis >= 0; position = Math.floor(position / this.shape[axis--])) {
      path = `[${position % this.shape[axis]}]${path}`;
    }
    return this.#name + path;
  }

  uneven(position: number, depth: number, value: unknown, expected: string): Error {
    if (typeof value === 'string') return this.notANumber(position, value, depth);
    return new RangeError(
      `${this.#fn}: ${this.path(position, depth)} is ${describe(value, true)}, but the first is ${expected}; ` +
        'for rows of unequal length use ragged',
    );
  }

  notANumber(position: number, value: unknown, depth = this.shape.length): Error {
    if (isList(value)) return this.uneven(position, depth, value, 'a single value');
    const forText = typeof value === 'string' ? ', tokenize to turn text into ids, or Number to parse it' : '';
    const hint = `; use slide for windows of any items${forText}`;
    return new TypeError(`${this.#fn}: ${this.path(position, depth)} must be a number, got ${describe(value)}${hint}`);
  }
}

/** Entries that are arrays themselves, such as typed rows, keep their dtype if they share one. */
function stacked(fn: string, nested: Nested, readRow: ReadRow, { dtype: wanted, overflow }: Conversion): View {
  const rows: View[] = [];
  nested.forEachRow((list, position) => {
    for (let i = 0; i < list.length; i++) {
      const row = readRow(nested.path(position + i), list[i]);
      if (rows.length > 0 && !sameShape(row.shape, rows[0].shape)) {
        throw nested.uneven(position + i, nested.shape.length, list[i], `of shape ${describe(rows[0].shape)}`);
      }
      rows.push(row);
    }
  });
  const { shape } = rows[0];
  let { dtype } = rows[0];
  if (rows.some((row) => row.dtype !== dtype))
    dtype = rows.some((row) => isComplex(row.dtype)) ? 'complex128' : wanted && isBig(wanted) ? wanted : 'float64';
  const all = allocate(fn, dtype, [...nested.shape, ...shape]);
  rows.forEach((row, i) =>
    appendInto(fn, row, withOverflow(dense(all.base, dtype, shape, i * product(shape)), overflow)),
  );
  return all;
}

function asBigInts(fn: string, nested: Nested, { dtype: wanted, overflow }: Conversion): View {
  const dtype = wanted ?? 'int64';
  const all = allocate(fn, dtype, nested.shape);
  nested.forEachRow((row, position) => {
    for (let i = 0; i < row.length; i++) {
      const value = row[i];
      if (typeof value !== 'bigint' && typeof value !== 'boolean' && !Number.isInteger(value)) {
        throw new TypeError(
          `${fn}: ${nested.path(position + i)} is ${describe(value)}, which cannot stand among bigints`,
        );
      }
      const whole = BigInt(value as bigint);
      all.base[position + i] = clamped(whole, dtype);
      if (all.base[position + i] === whole || (wanted !== undefined && overflow === 'clamp')) continue;
      const advice = wanted === undefined ? '; give a dtype that holds it' : CLAMP_ADVICE;
      throw new RangeError(`${fn}: at ${nested.path(position + i)}, ${misfitText(whole, dtype)}${advice}`);
    }
  });
  return all;
}

function asComplex(fn: string, nested: Nested, reals: Float64Array): View {
  const all = allocate(fn, 'complex128', nested.shape);
  nested.forEachRow((row, position) => {
    for (let i = 0; i < row.length; i++) {
      const value = row[i];
      all.base[2 * (position + i)] = isComplexValue(value) ? value.re : reals[position + i];
      all.base[2 * (position + i) + 1] = isComplexValue(value) ? value.im : 0;
    }
  });
  return all;
}

/** Copies a row up to its first entry that is no number, and gives that one's index. Alone, the loop boxes nothing. */
function copyNumbers(row: ArrayLike<unknown>, values: Float64Array, position: number): number {
  const { length } = row;
  for (let i = 0; i < length; i++) {
    const value = row[i];
    if (typeof value !== 'number') return i;
    values[position + i] = value;
  }
  return length;
}

/** A new array. `conversion` is as for `toView`. */
export function fromNested(fn: string, name: string, root: unknown[], readRow: ReadRow, conversion: Conversion): View {
  const nested = new Nested(fn, name, root);
  const { first } = nested;
  if (isObject(first) && (isList(first) || 'shape' in first || 'data' in first))
    return stacked(fn, nested, readRow, conversion);

  const numbers = allocate(fn, 'float64', nested.shape);
  const values = numbers.base as Float64Array;
  const seen = { booleans: 0, bigints: 0, complex: 0, nulls: 0 };
  nested.forEachRow((row, position) => {
    for (let i = copyNumbers(row, values, position); i < row.length; i++) {
      const value = row[i];
      if (typeof value === 'number') {
        values[position + i] = value;
        continue;
      }
      if (typeof value === 'boolean') seen.booleans++;
      else if (typeof value === 'bigint') seen.bigints++;
      else if (isComplexValue(value)) seen.complex++;
      else if (value === null || value === undefined) seen.nulls++;
      else throw nested.notANumber(position + i, value);
      values[position + i] = typeof value === 'boolean' || typeof value === 'bigint' ? Number(value) : NaN;
    }
  });
  if (seen.complex > 0) return asComplex(fn, nested, values);
  if (seen.bigints > 0 && seen.nulls === 0 && isBig(conversion.dtype ?? 'int64'))
    return asBigInts(fn, nested, conversion);
  if (seen.bigints > 0 && seen.nulls > 0 && !conversion.mayRound) {
    nested.forEachRow((row) => {
      for (let i = 0; i < row.length; i++)
        if (typeof row[i] === 'bigint') checkExactInFloat64(fn, name, row[i] as bigint);
    });
  }
  return seen.booleans > 0 && seen.booleans === values.length
    ? dense(new Uint8Array(values), 'uint8', nested.shape)
    : numbers;
}
