import {
  arange,
  array,
  chunks,
  patches,
  rolling,
  slide,
  windows,
  zeros,
  type ArrayInput,
  type DType,
  type DTypeOf,
  type NDArray,
  type Nested,
  type Rolling,
  type Stack,
  type Vector,
} from 'ndwindow';
import { typeOf } from './expect.js';

const list = [1, 4, 9];
const floats = Float32Array.from(list);
const table = [list, list];

for (const [a, b] of windows(list, 2)) typeOf(b - a).is<number>(true);
for (const [a] of windows(floats, 2).copy({ dtype: 'int64' })) typeOf(a).is<bigint>(true);
typeOf(windows(list, 2).toArray()).is<number[][]>(true);
typeOf(windows(arange(3), 2).slice([1]).toArray()).is<number[][]>(true);
typeOf(windows(floats, 2).at(0).toArray()).is<number[]>(true);
typeOf(windows(list, 2).map(([a, b], i) => `${i}: ${b - a}`)).is<string[]>(true);
typeOf(array(table, { dtype: 'int8' }).toArray()).is<number[][]>(true);
typeOf(array([floats, floats]).transpose().at(0).at(0)).is<number>(true);
typeOf(rolling(list, 3).mean().toArray()).is<number[]>(true);
typeOf(rolling([1, null], 2).argmax().at(0)).is<number>(true);
typeOf(rolling(table, [2, 2]).max().toArray()).is<number[][]>(true);
typeOf(rolling(rolling(floats, 2).sum(), 2).dot([1, 2]).toArray()).is<number[]>(true);
export const vector: Vector<'float64'> = rolling(list, 2).mean();

typeOf([...slide('abc', 2)]).is<string[][]>(true);
typeOf([...chunks(new Map([[1, true]]), 2)]).is<[number, boolean][][]>(true);
export async function awaited(lines: AsyncIterable<string>) {
  for await (const pair of slide(lines, 2)) typeOf(pair).is<string[]>(true);
}

export function unknownRanks(
  either: number[] | number[][],
  parsed: ReturnType<JSON['parse']>,
  rows: ReturnType<JSON['parse']>[],
  raster: Float32Array & { width: number; height: number },
) {
  typeOf(windows(table, 2).toArray()).is<Nested<number>>(true);
  typeOf(array(list, { shape: [1, 1, 3] }).toArray()).is<Nested<number>>(true);
  typeOf(rolling(either, 2).mean().toArray()).is<Nested<number>>(true);
  typeOf(rolling(parsed, 2).mean().toArray()).is<Nested<number>>(true);
  typeOf(rolling(rows, 2).mean().toArray()).is<Nested<number>>(true);
  typeOf(rolling(raster, 2).min().toArray()).is<Nested<number>>(true);
  typeOf((list.length > 1 ? rolling(list, 2).min() : zeros(list)).toArray()).is<Nested<number>>(true);
  // @ts-expect-error Its rank is not known.
  const vector: Vector = zeros(list);
  return vector;
}

export function reassigned(anyRank: NDArray<'float64'>) {
  let smooth = rolling(list, 2).mean();
  let frames = windows(list, 2);
  let described = rolling(list, 2);
  if (anyRank.size > 0) {
    smooth = anyRank;
    frames = patches(anyRank, [1], 3);
    described = rolling(anyRank, 2);
  }
  let flat = array(list);
  flat = flat.reshape([1, 3]);
  const results = [rolling(list, 2).sum()];
  results.push(anyRank, smooth, flat, frames.at(0), described.min());
}

export const framesOf = <X extends ArrayInput>(x: X): Stack<DTypeOf<X>> => windows(x, 2);
export const rollingOf = <X extends ArrayInput>(x: X): Rolling<DTypeOf<X>> => rolling(x, 2);
export const meansOf = <X extends ArrayInput>(x: X): NDArray => rolling(x, 2).mean();
export const sizesOf = <X extends ArrayInput>(x: X): number[] => [...windows(x, 2)].map((frame) => frame.size);
export const firstOf = <D extends DType>(x: Stack<D>): NDArray<D> => x.at(0);
export const shapeOf = <S extends Stack>(x: S): number[] => x.at(0).shape;
export const listsOf = <A extends NDArray<'int8'>>(x: A): Nested<number> => x.toArray();
export const valuesOf = <V extends Vector<'int8'>>(x: V): number[] => x.toArray();
