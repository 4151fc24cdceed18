// Apache Arrow vectors as numbers, and as rows of numbers.
import { MAX_INT32 } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import { allocate, allocateUnset } from '../layout/allocate.js';
import { floatFor, isBig, isInteger } from '../layout/dtype.js';
import { entriesOf, type View } from '../layout/view.js';
import {
  nullsOf,
  storedColumn,
  TYPE,
  valueTypeOf,
  type ArrowType,
  type Chunk,
  type Column,
  type StoredColumn,
} from './arrow-column.js';
import { checkExactInFloat64 } from './conversion.js';
import { copyOf, denseAs } from './move.js';

/** The ticks in a millisecond, by Arrow's `DateUnit` and by its `TimeUnit`. */
const DATE_TICKS = [1 / 86_400_000, 1];
const TIME_TICKS = [1 / 1000, 1, 1e3, 1e6];

/** For a `Timestamp`, `Duration` or `Time`, how many of its ticks make a millisecond. */
export function ticksPerMillisecond(type: ArrowType): number | undefined {
  const { typeId, unit } = valueTypeOf(type);
  return [TYPE.timestamp, TYPE.duration, TYPE.time].includes(typeId) ? TIME_TICKS[unit] : undefined;
}

/** A list of whole ticks as a new one of float64 milliseconds. */
export function inMilliseconds(fn: string, ticks: View, perMillisecond: number): View {
  if (perMillisecond > 1) {
    const out = allocateUnset(fn, 'float64', ticks.shape);
    kernels.divideTicks(fn, ticks, perMillisecond, out);
    return out;
  }
  const out = copyOf(fn, ticks, 'float64');
  const times = out.base as Float64Array;
  const tick = Math.round(1 / perMillisecond);
  if (tick > 1) for (let i = 0; i < times.length; i++) times[i] *= tick;
  return out;
}

/** A stored column with NaN for its nulls, and with dates and times in milliseconds. `mayRound` is a Conversion's. */
export function numbersOf(fn: string, name: string, type: ArrowType, column: StoredColumn, mayRound: boolean): View {
  const { values, nulls } = column;
  const { typeId, unit } = valueTypeOf(type);
  const ticks = typeId === TYPE.date ? DATE_TICKS[unit] : ticksPerMillisecond(type);
  if (nulls === undefined) return ticks === undefined ? values : inMilliseconds(fn, values, ticks);
  // Only the core can store a float16, so its NaN are set among float32.
  const numbers = ticks === undefined ? copyOf(fn, values, floatFor(values.dtype)) : inMilliseconds(fn, values, ticks);
  const floats = numbers.base as Float64Array;
  const integers = ticks === undefined && isBig(values.dtype) && !mayRound ? entriesOf(values) : undefined;
  for (let row = 0; row < floats.length; row++) {
    if (nulls[row] === 1) floats[row] = NaN;
    else if (integers && Math.abs(floats[row]) > Number.MAX_SAFE_INTEGER)
      checkExactInFloat64(fn, name, integers[row] as bigint);
  }
  return isInteger(values.dtype) ? numbers : denseAs(fn, numbers, values.dtype);
}

/** A vector as one axis of numbers, as `numbersOf` gives them. */
export const arrowView = (fn: string, name: string, { type, data }: Column, mayRound: boolean): View =>
  numbersOf(fn, name, type, storedColumn(fn, name, type, data), mayRound);

/** Whether a vector is read as integers unless it has nulls. */
export const holdsIntegers = ({ type }: Column): boolean => [TYPE.int, TYPE.bool].includes(valueTypeOf(type).typeId);

/** A list vector as its values end to end, and where each row starts among them and the last ends. A null row is empty. */
export function arrowRows(
  fn: string,
  name: string,
  vector: Column,
  mayRound: boolean,
): { values: View; offsets: Int32Array } {
  const offsets = allocate(fn, 'int32', [vector.length + 1]).base as Int32Array;
  const pieces: Chunk[] = [];
  let row = 0;
  let total = 0;
  for (const chunk of vector.data) {
    const { type, length, valueOffsets } = chunk;
    if (length === 0) continue;
    const [child] = chunk.children;
    const isNull = nullsOf(chunk);
    const startOf = (i: number): number =>
      type.typeId === TYPE.fixedSizeList ? i * type.listSize : Number(valueOffsets[i]);
    // The values from `first` to `last` belong to rows that have been counted, and to no piece yet.
    let first = startOf(0);
    let last = first;
    for (let i = 0; i < length; i++) {
      const stop = startOf(i + 1);
      if (!(last >= 0 && stop >= last && stop <= child.length))
        throw new RangeError(`${fn}: row ${row} of ${name} lies outside its values`);
      if (!isNull(i)) {
        total += stop - last;
      } else if (stop > last) {
        pieces.push(child.slice(first, last - first));
        first = stop;
      }
      last = stop;
      offsets[++row] = total;
    }
    pieces.push(child.slice(first, last - first));
  }
  if (total > MAX_INT32) throw new RangeError(`${fn}: ${name} is over the limit of 2^31 - 1 values`);
  const [label, type] = [`each row of ${name}`, vector.type.valueType];
  return { values: numbersOf(fn, label, type, storedColumn(fn, label, type, pieces), mayRound), offsets };
}
