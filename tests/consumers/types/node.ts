import { readFileSync, writeFileSync } from 'node:fs';
import { ReadableStream } from 'node:stream/web';
import {
  array,
  batches,
  chunks,
  fromNpy,
  rollingStream,
  samples,
  toNpy,
  toTransformStream,
  type DType,
} from 'ndwindow';
import { openFile, type ArrayFile } from 'ndwindow/node';
import { dtypeOf, typeOf } from './expect.js';

dtypeOf(array(Buffer.from('text'))).is('uint8');

writeFileSync('tokens.bin', new Uint16Array(20));
const raw = openFile('tokens.bin', { dtype: 'uint16' });
dtypeOf(raw.read(0, 4)).is('uint16');
dtypeOf(raw.read(0, 4, { dtype: 'int32' })).is('int32');
dtypeOf(batches(raw, { batchSize: 2, seqLength: 2 }).at(0).x).is('uint16');
dtypeOf(samples(raw, { inputLength: 2, dtype: 'int64' }).at(0).y).is('int64');
dtypeOf(samples(new Float32Array(20), { inputLength: 2, targets: raw }).at(0).y).is('uint16');
raw.close();

writeFileSync('table.npy', toNpy([[1, 2]]));
export const described = openFile('table.npy');
typeOf(described.dtype).is<DType>(true);
described.close();
dtypeOf(fromNpy(readFileSync('table.npy'), { dtype: 'float32' })).is('float32');

{
  using scoped = openFile('table.npy', { dtype: 'float64' });
  dtypeOf(scoped.read()).is('float64');
}

export const pairs = (words: ReadableStream<string>) =>
  typeOf(chunks(words, 2)).is<AsyncIterableIterator<string[]>>(true);

export async function pipe(prices: ReadableStream<number>) {
  for await (const means of prices.pipeThrough(toTransformStream(rollingStream(2, 'mean')))) {
    typeOf(means.get(0)).is<number>(true);
  }
}

// @ts-expect-error The header decides the dtype.
export const wished = (path: string): ArrayFile<'float32'> => openFile(path);
