import {
  arange,
  array,
  fold,
  fromNpy,
  pad,
  patches,
  roll,
  rolling,
  rollingBy,
  rollingStream,
  stitch,
  stitcher,
  textChunks,
  tileCoords,
  toNpy,
  windows,
  windowStream,
  zeros,
  type Complex,
  type DType,
  type NDArray,
  type ResultOptions,
} from 'ndwindow';
import { dtypeR2c, fsign, maskedConcatenate, takeSlice, typedRandn, typedUniform } from 'ndwindow/utils';
import { dtypeOf, typeOf } from './expect.js';

const bytes = new Uint8Array(4);
const floats = new Float32Array(4);

typeOf(textChunks('# A', 9)[0].headings).is<string[]>(true);
typeOf(textChunks('# A', 9, { split: 'line' })[0].headings).is<string[] | undefined>(true);

dtypeOf(zeros(2)).is('float64');
dtypeOf(arange(4)).is('int32', 'float64');
dtypeOf(windows(bytes, 2)).is('uint8');
dtypeOf(pad(bytes, 1)).is('uint8');
dtypeOf(roll(bytes, 1)).is('uint8');
dtypeOf(patches(bytes, [1], 3)).is('uint8');
dtypeOf(tileCoords([4], 2)).is('int32');
dtypeOf(fold(windows(bytes, 2), [4])).is('float64');
dtypeOf(fold(windows(floats, 2), [4])).is('float32');
dtypeOf(stitch(patches(floats, [1], 3), [1], [4])).is('float32');
dtypeOf(
  stitcher([4])
    .add([[1, 2]], [1])
    .finish(),
).is('float32', 'float64');
dtypeOf(array(bytes).copy()).is('uint8');
dtypeOf(array(bytes).copy({ scale: 1 / 255 })).is('float64');
dtypeOf(array(floats).copy({ bias: [1, 2, 3, 4] })).is('float32');
dtypeOf(rolling(bytes, 2).max()).is('float64');
dtypeOf(rolling(floats, 2).quantile(0.5, { method: 'lower' })).is('float32');
dtypeOf(rolling(floats, 2).count()).is('float32');
dtypeOf(rolling(floats, 2).argmax()).is('float64');
dtypeOf(rolling(floats, 2).apply((cells) => cells[0])).is('float32');
dtypeOf(rollingBy([1], [new Date(0)], 5).mean()).is('float64');
dtypeOf(rollingStream(2, 'mean').push(1)).is('float32', 'float64');
dtypeOf(takeSlice(bytes, [1], 0)).is('uint8');
dtypeOf(maskedConcatenate([floats], [true])).is('float32');
dtypeOf(fsign(typedRandn(dtypeR2c('float32'), [2]))).is('complex64');
dtypeOf(typedUniform('float32', [2], 0, 1, { seed: 1 })).is('float32');
typeOf(fromNpy(toNpy(bytes)).dtype).is<DType>(true);

dtypeOf(zeros(2, { dtype: 'int8' })).is('int8');
dtypeOf(zeros(2, { dtype: 'float16' })).is('float16');
dtypeOf(rolling(zeros(2, { dtype: 'float16' }), 2).mean()).is('float32');
dtypeOf(arange(1, 9, 2, { dtype: 'int64' })).is('int64');
dtypeOf(array([1], { dtype: 'uint16' })).is('uint16');
dtypeOf(array(bytes).copy({ scale: 2, dtype: 'float32' })).is('float32');
dtypeOf(patches(bytes, [1], 3, { dtype: 'float32', boundary: 'edge' })).is('float32');
dtypeOf(rolling(floats, 2, { boundary: ['missing'] }).mean({ by: floats })).is('float32');
dtypeOf(rolling(bytes, 2).slope({ against: bytes })).is('float64');
dtypeOf(pad(bytes, 1, { boundary: ['wrap'] })).is('uint8');
dtypeOf(rolling(bytes, 2).sum({ dtype: 'int64', empty: 0n })).is('int64');
dtypeOf(fromNpy(toNpy(bytes), { dtype: 'float32' })).is('float32');
dtypeOf(windowStream(2, { dtype: 'float32' }).push([1, 2])).is('float32');
dtypeOf(rollingStream(2, 'max', { dtype: 'float32' }).flush()).is('float32');

dtypeOf(roll(bytes, 1, { out: floats })).is('float32');
dtypeOf(roll(bytes, 1, { out: zeros(4, { dtype: 'int16' }) })).is('int16');
dtypeOf(roll(bytes, 1, { out: zeros(4, { dtype: 'complex64' }) })).is('complex64');
dtypeOf(rolling(floats, 1).mean({ out: new Uint8ClampedArray(4) })).is('uint8');
dtypeOf(zeros(2, { dtype: 'complex64', out: floats })).is('complex64');
dtypeOf(zeros(2, { dtype: 'complex128' }).copy({ out: floats })).is('complex64');

dtypeOf(array(bytes).copy({ scale: undefined })).is('uint8');
export const passedOn = (options?: ResultOptions) => typeOf(roll(bytes, 1, options).dtype).is<DType>(true);

typeOf(array(floats).data).is<Float32Array>(true);
typeOf(array(floats).shape).is<number[]>(true);
typeOf(array(floats).get(0)).is<number>(true);
typeOf(array([1n]).get(0)).is<bigint>(true);
typeOf(zeros(1, { dtype: 'complex64' }).get(0)).is<Complex>(true);
typeOf(zeros(1, { dtype: 'complex64' }).toTypedArray()).is<Float32Array>(true);

export function refused(take: (x: NDArray<'float32'>) => void) {
  // @ts-expect-error Wishing for a dtype does not convert.
  take(zeros(2));
  // @ts-expect-error Wishing for a dtype does not convert.
  take(array(bytes));
  // @ts-expect-error Wishing for a dtype does not convert.
  take(array(bytes).copy());
  // @ts-expect-error Wishing for a dtype does not convert.
  take(rolling(bytes, 2).mean());
  // @ts-expect-error A file's dtype is known only when it is read.
  take(fromNpy(bytes));
  // @ts-expect-error A stream's dtype is that of its first chunk.
  take(windowStream(2).push(bytes));
  // @ts-expect-error There is no such dtype.
  zeros(2, { dtype: 'bfloat16' });
  // @ts-expect-error The option is `step`.
  windows(bytes, 2, { stride: 2 });
  // @ts-expect-error The boundary is `edge`.
  pad(bytes, 1, { boundary: 'nearest' });
  // @ts-expect-error Only a statistic can do without a value.
  pad(bytes, 1, { boundary: ['missing'] });
  // @ts-expect-error A stream has one axis, and takes no list.
  rollingStream(2, 'sum', { boundary: ['edge'] });
  // @ts-expect-error A stream has no slope.
  rollingStream(2, 'slope');
  // @ts-expect-error A plain array cannot back a result.
  zeros(2, { out: [0, 0] });
  // @ts-expect-error A range is a list.
  array(bytes).slice(0, 2);
  // @ts-expect-error The dtype is read-only.
  array(bytes).dtype = 'uint8';
  // @ts-expect-error Windows of time have no fixed size to weigh.
  rollingBy(bytes, bytes, 1).dot([1]);
}
