import { array, concatenate, ragged, windows, zeros, type ArrayInput, type DType, type NDArray } from 'ndwindow';
import { dtypeOf, typeOf } from './expect.js';

dtypeOf(array(new Int8Array(1))).is('int8');
dtypeOf(array(new Uint8Array(1))).is('uint8');
dtypeOf(array(new Uint8ClampedArray(1))).is('uint8');
dtypeOf(array(new Int16Array(1))).is('int16');
dtypeOf(array(new Uint16Array(1))).is('uint16');
dtypeOf(array(new Int32Array(1))).is('int32');
dtypeOf(array(new Uint32Array(1))).is('uint32');
dtypeOf(array(new BigInt64Array(1))).is('int64');
dtypeOf(array(new BigUint64Array(1))).is('uint64');
dtypeOf(array(new Float32Array(1))).is('float32');
dtypeOf(array(new Float64Array(1))).is('float64');
dtypeOf(array(new Float32Array(new SharedArrayBuffer(4)))).is('float32');

dtypeOf(array([])).is('float64');
dtypeOf(array([[], []])).is('float64');
dtypeOf(array([1, 2])).is('float64');
dtypeOf(array([[1, 2]] as const)).is('float64');
dtypeOf(array([[[[1]]]])).is('float64');
dtypeOf(array([1, null, undefined])).is('float64');
dtypeOf(
  array([
    [1, null],
    [2, 3],
  ]),
).is('float64');
dtypeOf(array([1n])).is('int64');
dtypeOf(array([[1n], [2n]])).is('int64');
dtypeOf(array([true, false])).is('uint8');
dtypeOf(array([[true], [false]])).is('uint8');
dtypeOf(array([{ re: 1, im: 2 }])).is('complex128');
dtypeOf(array([new Float32Array(2), new Float32Array(2)])).is('float32');
dtypeOf(array([zeros(2, { dtype: 'int16' })])).is('int16');

dtypeOf(array({ data: new Int16Array(4), shape: [2, 2] })).is('int16');
dtypeOf(array({ data: [1, 2], shape: [2], stride: [1], offset: 0 })).is('float64');
dtypeOf(array({ data: new BigInt64Array(4), dims: [2, 2], type: 'int64' })).is('int64');
dtypeOf(array({ data: new Uint16Array(4), dims: [4], type: 'float16' })).is('float16');
dtypeOf(array({ data: new Uint16Array(4), shape: [4], dtype: 'float16' })).is('float16');
dtypeOf(array({ data: new Uint16Array(4), shape: [4], dtype: 'array' })).is('uint16');
dtypeOf(array({ data: new Uint8ClampedArray(4), width: 1, height: 1 })).is('uint8');
dtypeOf(array(zeros(1, { dtype: 'complex64' }))).is('complex64');
dtypeOf(array(new Float32Array(2), { interleaved: true })).is('complex64');
dtypeOf(array(new Float64Array(2), { interleaved: true })).is('complex128');
dtypeOf(array(new Float64Array(2), { interleaved: false })).is('float64');

dtypeOf(concatenate([new Int32Array(1), new Int32Array(2)])).is('int32');
dtypeOf(concatenate([new Int32Array(1), [0.5]], { dtype: 'float32' })).is('float32');
dtypeOf(ragged([[1, 2], [3]])).is('float64');
dtypeOf(ragged([[1, 2], []])).is('float64');
dtypeOf(ragged(new Set([new Uint16Array(1)]))).is('uint16');
dtypeOf(ragged(new Int32Array(2), [0, 2])).is('int32');

export function unions(either: Float32Array | Float64Array, anything: ArrayInput, parsed: ReturnType<JSON['parse']>) {
  dtypeOf(windows(either, 2)).is('float32', 'float64');
  typeOf(windows(anything, 2).dtype).is<DType>(true);
  typeOf(windows(parsed, 2).dtype).is<DType>(true);
}

export const generic = <D extends DType>(x: NDArray<D>): NDArray<D> => windows(x, 2);
export const genericCopy = <D extends DType>(x: NDArray<D>): NDArray<D> => x.copy();
export const widened: NDArray = array(new Float32Array(1));

export function refused() {
  // @ts-expect-error Strings are for `tokenize`.
  array(['a']);
  // @ts-expect-error A number is not an array.
  windows(5, 2);
  // @ts-expect-error Bytes have no dtype.
  array(new ArrayBuffer(8));
  // @ts-expect-error Data needs its shape.
  array({ data: new Float32Array(1) });
}
