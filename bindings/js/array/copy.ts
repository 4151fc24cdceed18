// NDArray's `copy`.
import { readOptions } from '../check/options.js';
import { Call } from '../core/call.js';
import { checkReal, floatFor, type DType } from './dtype.js';
import { broadcast } from './indexing.js';
import { realView } from './input.js';
import { copyInto } from './move.js';
import { RESULT_OPTIONS, resultFor } from './result.js';
import type { ArrayInput, Out, ResultOptions } from './types.js';
import { dense, type View } from './view.js';

/** The options of `copy`. Here `out` may also be any view of the same shape. */
export interface CopyOptions<D extends DType = DType, O extends Out = Out> extends ResultOptions<D, O> {
  /** A factor: a number, or an array that broadcasts as in NumPy. */
  scale?: number | ArrayInput;
  /** A term to add after scaling, given in the same way. */
  bias?: number | ArrayInput;
}

const OPTIONS = [...RESULT_OPTIONS, 'scale', 'bias'] as const;

function operand(name: string, value: unknown, fallback: number, shape: readonly number[]): View {
  const number = value === undefined ? fallback : value;
  const view =
    typeof number === 'number' ? dense(Float64Array.of(number), 'float64', []) : realView('copy', name, value);
  return broadcast('copy', name, view, shape);
}

export function copied(x: View, options: unknown): View {
  const settings = readOptions('copy', options, OPTIONS);
  if (settings.scale === undefined && settings.bias === undefined) {
    return copyInto('copy', x, resultFor('copy', settings, x.dtype, x.shape, [x], true));
  }
  checkReal('copy', 'an array with scale or bias', x.dtype);
  const scale = operand('scale', settings.scale, 1, x.shape);
  // Adding -0 changes nothing, not even the sign of a zero.
  const bias = operand('bias', settings.bias, -0, x.shape);
  const out = resultFor('copy', settings, floatFor(x.dtype), x.shape, [x, scale, bias], true);
  new Call('copy').array(x).array(scale).array(bias).array(out).run('copyScaled');
  return out;
}
