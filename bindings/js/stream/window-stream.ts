import { readConversion } from '../array/conversion.js';
import { copyInto } from '../array/move.js';
import { wrapStack, type Stack } from '../array/ndarray.js';
import { ResultPool } from '../array/pool.js';
import { readOptions } from '../check/options.js';
import { flag } from '../check/values.js';
import { canOverflow, checkConvertible, type DType } from '../layout/dtype.js';
import { scalarInput } from '../layout/scalar.js';
import { narrowed, type View } from '../layout/view.js';
import { readBoundaries, readOutside } from '../window/boundary.js';
import { coveredLength, readRowSpec, ROW_GEOMETRY_OPTIONS, type RowGeometry } from '../window/geometry.js';
import { paddedFor, windowsShape, windowView } from '../window/windows.js';
import { Carry } from './carry.js';
import { placedOver, Stepper } from './stepper.js';
import { branded, STREAM_OPTIONS, type Stream, type StreamOptions } from './types.js';

/** The options of `windowStream`. */
export interface WindowStreamOptions<D extends DType = DType> extends RowGeometry, StreamOptions<D> {}

const OPTIONS = [...ROW_GEOMETRY_OPTIONS, ...STREAM_OPTIONS] as const;
const AXES = [0];

/**
 * `windows` for data that comes in chunks. Each `push` gives the windows that it completes, as `[n, size, ...]`.
 * @example const frames = windowStream(1024, { step: 256 }); for (const frame of frames.push(block)) analyse(frame);
 */
export function windowStream<D extends DType = DType>(
  size: number,
  options?: WindowStreamOptions<D>,
): Stream<Stack<NoInfer<D>>> {
  const fn = 'windowStream';
  const settings = readOptions(fn, options, OPTIONS);
  const spec = readRowSpec(fn, size, settings);
  const conversion = readConversion(fn, settings);
  const wanted = conversion.dtype;
  const [boundary] = readBoundaries(fn, settings.boundary);
  const given = {
    boundary,
    fill: settings.fill === undefined ? undefined : scalarInput(fn, 'fill', settings.fill, true),
  };
  if (wanted !== undefined) readOutside(fn, given, wanted);
  const reuses = flag(fn, 'reuse', settings.reuse);
  const pool = new ResultPool(fn, reuses, conversion.overflow);

  const carry = new Carry(fn, 'chunk', conversion);
  const stepper = new Stepper(fn, carry, spec, boundary, (windows) => {
    const { rows } = carry;
    const placed = placedOver(rows, windows);
    const dtype = wanted ?? rows.dtype;
    checkConvertible(fn, rows.dtype, dtype);
    const { before, count } = windows;
    const length = coveredLength(windows);
    const isInside = before <= 0 && length - before <= rows.shape[0];
    // The fill is checked with the first rows, long before the end may need it.
    if (carry.first === 0 && rows.shape[0] > 0) readOutside(fn, given, dtype);
    const out = pool.take(dtype, windowsShape(AXES, placed));
    if (count === 0) return out;
    const cut = (cells: View): View => copyInto(fn, windowView(cells, AXES, placed), out);
    if (isInside) return cut(narrowed(rows, -before, length));
    // The padded copy has to hold the fill, so it is converted whole. Only the cells that windows take need to fit.
    if (canOverflow(rows.dtype, dtype)) cut(paddedFor(fn, rows, placed, readOutside(fn, { boundary }, rows.dtype)));
    return cut(paddedFor(fn, rows, placed, readOutside(fn, given, dtype), dtype, 'clamp'));
  });
  return branded(
    {
      push: (chunk: unknown) => wrapStack(stepper.push(chunk)),
      flush: () => wrapStack(stepper.flush()),
      reset: () => stepper.reset(),
    },
    { reuses, needsTimes: false },
  );
}
