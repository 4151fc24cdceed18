// NDArray's `copy`.
import { readOptions } from '../check/options.js';
import * as kernels from '../core/kernels.generated.js';
import { checkReal, floatFor } from '../layout/dtype.js';
import { dense, type View } from '../layout/view.js';
import { broadcast } from './indexing.js';
import { realView } from './input.js';
import { copyInto } from './move.js';
import { RESULT_OPTIONS, resultFor } from './result.js';

const OPTIONS = [...RESULT_OPTIONS, 'scale', 'bias'] as const;

function operand(name: string, value: unknown, fallback: number, shape: readonly number[]): View {
  const number = value === undefined ? fallback : value;
  const view =
    typeof number === 'number' ? dense(Float64Array.of(number), 'float64', []) : realView('copy', name, value);
  return broadcast('copy', name, view, shape);
}

export function copied(x: View, options: unknown): View {
  const settings = readOptions('copy', options, OPTIONS);
  if (settings.scale === undefined && settings.bias === undefined)
    return copyInto('copy', x, resultFor('copy', settings, x.dtype, x.shape, [x], true));
  checkReal('copy', 'an array with scale or bias', x.dtype);
  const scale = operand('scale', settings.scale, 1, x.shape);
  // Adding -0 changes nothing, not even the sign of a zero.
  const bias = operand('bias', settings.bias, -0, x.shape);
  const out = resultFor('copy', settings, floatFor(x.dtype), x.shape, [x, scale, bias], true);
  kernels.copyScaled('copy', x, scale, bias, out);
  return out;
}
