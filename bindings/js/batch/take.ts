// Taking the rows of samples from an array or a file, by the quickest way for their layout.
import { copyInto } from '../array/move.js';
import { ResultPool } from '../array/pool.js';
import type { SampleSpec } from '../core/kernels.generated.js';
import { allocate } from '../layout/allocate.js';
import { TRAITS } from '../layout/dtype.js';
import {
  dense,
  entriesOf,
  isDense,
  narrowed,
  product,
  replaced,
  withOverflow,
  type Readable,
  type View,
} from '../layout/view.js';
import { takeRows } from '../window/patches.js';
import { directTaker, quickConversion, shifter, type Take, type Taking } from './direct.js';

/** Fills x and y with the samples at `starts`. */
export type TakePair = (starts: Float64Array, x: View, y: View) => void;

/** From this many elements on, a batch repays the planning that the core does for each call. */
const LARGE_BATCH = 4096;
/** Below this many elements, cutting y for itself costs less than the calls that copy it from x. */
const SMALLEST_SHIFTED = 64;
/** Runs of this many bytes are copied at full speed from anywhere. */
const FULL_SPEED_RUN = 1024;

const rowsFrom = (rows: Readable, first: number): Readable => narrowed(rows, first, rows.shape[0] - first);

/** Takes the rows as they are, and converts them in a second step. A full batch has `size` elements. */
function convertingTaker(taking: Taking, rows: Readable, length: number, size: number): Take {
  const { fn, dtype } = taking;
  const take = taker({ ...taking, dtype: rows.dtype, reuse: false }, rows, 0, length);
  const pool = new ResultPool(fn, true);
  const convert = quickConversion(rows.dtype, dtype, size);
  return (starts, out) => {
    const raw = pool.take(rows.dtype, out.shape);
    take(starts, raw);
    if (convert !== undefined) return convert(out.base, entriesOf(raw));
    copyInto(fn, raw, out);
  };
}

/** Takes `length` rows, from `offset` rows after each start. */
function taker(taking: Taking, all: Readable, offset: number, length: number): Take {
  const { fn, most, spacing, dtype } = taking;
  const rows = rowsFrom(all, offset);
  const sample = narrowed(rows, 0, length);
  const size = product(sample.shape);
  if (size === 0) return () => undefined;
  const byCore: Take = (starts, out) => void takeRows(fn, rows, dense(starts, 'float64', [starts.length]), length, out);
  const isSmall = most * size < LARGE_BATCH;
  // The core fetches the rows of overlapping samples once, and copies short runs with vectors.
  const suitsCore = !isSmall && spacing < length && (!isDense(sample) || size * TRAITS[dtype].width < FULL_SPEED_RUN);
  if (dtype !== rows.dtype) {
    const isOneStep = suitsCore || (!isSmall && isDense(sample));
    return isOneStep ? byCore : convertingTaker(taking, rows, length, most * size);
  }
  if (suitsCore || !ArrayBuffer.isView(rows.base)) return byCore;
  return directTaker(taking, rows as View, length) ?? byCore;
}

type PairSpec = Omit<SampleSpec, 'step'>;

/** Memory that holds some rows of each sample of a batch, on their way. */
class Stage {
  /** Those of all the samples, end to end. */
  readonly rows: View;
  private readonly samples: View;
  private readonly places: Float64Array;
  private readonly take: Take;

  constructor(taking: Taking, source: Readable, offset: number, length: number) {
    const { fn, most, dtype, overflow } = taking;
    this.take = taker(taking, source, offset, length);
    this.samples = withOverflow(allocate(fn, dtype, [most, ...replaced(source.shape, 0, length)]), overflow);
    this.rows = dense(this.samples.base, dtype, replaced(source.shape, 0, most * length));
    this.places = new Float64Array(most).map((_, i) => i * length);
  }

  /** Takes the samples at `starts`, and gives where they start in `rows`. */
  fill(starts: Float64Array): Float64Array {
    const isFull = starts.length === this.places.length;
    this.take(starts, isFull ? this.samples : narrowed(this.samples, 0, starts.length));
    return isFull ? this.places : this.places.subarray(0, starts.length);
  }
}

/** Reads each sample's x and y from a file at one go, and cuts them from that. */
function stagedTaker(taking: Taking, rows: Readable, spec: PairSpec): TakePair {
  const span = Math.max(spec.inputLength, spec.targetOffset + spec.targetLength);
  const stage = new Stage({ ...taking, dtype: rows.dtype }, rows, 0, span);
  const cut = pairTaker(taking, stage.rows, spec);
  return (starts, x, y) => cut(stage.fill(starts), x, y);
}

/**
 * Where y is x moved on by a few rows, all but those rows are copied from x, which is dense, converted and in the cache.
 * Gives undefined where that does not pay.
 */
function shiftingTaker(taking: Taking, rows: Readable, length: number, shift: number): TakePair | undefined {
  const { most, dtype } = taking;
  const rowSize = product(rows.shape.slice(1));
  const size = most * length * rowSize;
  if (shift === 0 || 2 * shift > length || size < SMALLEST_SHIFTED) return undefined;
  const takeX = taker(taking, rows, 0, length);
  const copyShifted = shifter(dtype, shift * rowSize);
  let takeEnds: Take | undefined;
  if (dtype === rows.dtype && ArrayBuffer.isView(rows.base)) {
    takeEnds = directTaker(taking, rowsFrom(rows, length) as View, shift, length - shift);
  } else {
    const stage = new Stage(taking, rows, length, shift);
    const place = directTaker(taking, stage.rows, shift, length - shift);
    takeEnds = place && ((starts, y) => place(stage.fill(starts), y));
  }
  return (
    takeEnds &&
    ((starts, x, y) => {
      takeX(starts, x);
      copyShifted(x, y);
      takeEnds(starts, y);
    })
  );
}

/** Takes x and y from `rows`, or y from `targets`, in their own dtype. It is called once there is a sample to take. */
export function pairTaker(taking: Taking, rows: Readable, spec: PairSpec, targets?: Readable): TakePair {
  const { inputLength, targetOffset, targetLength } = spec;
  // A gap between x and y that is no longer than x costs less to read than to skip.
  const areJoined = targets === undefined && targetLength > 0 && targetOffset <= 2 * inputLength;
  if (!ArrayBuffer.isView(rows.base) && areJoined && taking.spacing >= inputLength)
    return stagedTaker(taking, rows, spec);
  const isShifted = targets === undefined && targetLength === inputLength;
  const shifting = isShifted ? shiftingTaker(taking, rows, inputLength, targetOffset) : undefined;
  if (shifting !== undefined) return shifting;
  const takeX = taker(taking, rows, 0, inputLength);
  const takeY = taker(
    { ...taking, dtype: targets?.dtype ?? taking.dtype },
    targets ?? rows,
    targetOffset,
    targetLength,
  );
  return (starts, x, y) => {
    takeX(starts, x);
    takeY(starts, y);
  };
}
