import {
  arange,
  array,
  NDArray,
  packRows,
  patches,
  ragged,
  raggedWindows,
  rolling,
  tokenize,
  windows,
  windowStream,
  zeros,
  type Stack,
} from 'ndwindow';
import { dtypeOf, typeOf } from './expect.js';

const signal = new Float32Array(6);
const frames = windows(signal, 2);

for (const frame of frames) typeOf(frame.data).is<Float32Array>(true);
for (const patch of patches(signal, [1, 2], 3)) dtypeOf(patch).is('float32');
for (const frame of frames.copy({ scale: [1, 2] })) dtypeOf(frame).is('float32');
for (const frame of frames.copy({ dtype: 'int16' })) dtypeOf(frame).is('int16');
for (const frame of frames.slice([1]).transpose()) dtypeOf(frame).is('float32');
for (const row of array(signal).reshape([2, -1])) dtypeOf(row).is('float32');
for (const row of array(signal, { shape: [2, -1] })) dtypeOf(row).is('float32');
for (const row of array([[1, 2]])) dtypeOf(row).is('float64');
for (const row of zeros([2, 3])) dtypeOf(row).is('float64');
for (const frame of windowStream(2, { dtype: 'float32' }).push(signal)) dtypeOf(frame).is('float32');
for (const row of ragged([signal])) dtypeOf(row).is('float32');
for (const row of packRows([signal], 4, { indices: true }).indices) dtypeOf(row).is('int32');
for (const chunk of raggedWindows(tokenize('a b c').ids, 2).windows) dtypeOf(chunk).is('int32');
for (const value of arange(3)) typeOf(value).is<number>(true);

const [first] = frames;
dtypeOf(first).is('float32');
dtypeOf(frames.at(-1)).is('float32');
typeOf(Array.from(frames, (frame) => frame.get(0))).is<number[]>(true);
typeOf(arange(3, { dtype: 'int64' }).toArray()).is<bigint[]>(true);
typeOf([...rolling(signal, 2).mean().data]).is<number[]>(true);

typeOf(raggedWindows([signal], 2, { mask: true }).mask).is<Stack<'uint8'>>(true);
typeOf(raggedWindows([signal], 2).mask).is<undefined>(true);

export const sizeOf = (value: unknown) => (value instanceof NDArray ? value.size : 0);

export function narrowed(value: NDArray<'float32'> | number[]) {
  if (value instanceof NDArray) dtypeOf(value).is('float32');
}

export function refused(unknownRank: NDArray<'float32'>) {
  // @ts-expect-error The entry may be an element.
  dtypeOf(unknownRank.at(0));
  // @ts-expect-error Arrays come from `array`, `zeros` and the like.
  return new NDArray();
}
