import {
  batches,
  mapTiles,
  openSource,
  samples,
  type ArrayFile,
  type AsyncSamples,
  type Batch,
  type DType,
  type Samples,
  type Sequence,
} from 'ndwindow';
import { dtypeOf, typeOf } from './expect.js';

const tokens = new Uint16Array(40);
const source = await openSource(new Blob([tokens]), { dtype: 'uint16' });
dtypeOf(await source.read(0, 4, { signal: new AbortController().signal })).is('uint16');
dtypeOf(await source.read(0, 4, { out: new Float32Array(4) })).is('float32');

const options = { batchSize: 2, seqLength: 3 };
for await (const batch of batches(source, options).slice(1)) typeOf(batch).is<Batch<'uint16'>>(true);
dtypeOf((await batches(source, { ...options, dtype: 'int64' }).at(0)).y).is('int64');
typeOf(batches(tokens, options).slice(1)).is<Sequence<Batch<'uint16'>>>(true);

const [train] = samples(source, { inputLength: 3, targets: new Int8Array(40) }).split([0.5, 0.5]);
typeOf(train.epoch(1).with({ skip: 2 })).is<AsyncSamples<'uint16', 'int8'>>(true);
typeOf(samples(new Float32Array(40), { inputLength: 3, targets: source })).is<AsyncSamples<'float32', 'uint16'>>(true);
const inMemory = samples(new Float32Array(40), { inputLength: 3 });
typeOf(inMemory.with({ targets: source })).is<AsyncSamples<'float32', 'uint16'>>(true);
typeOf(inMemory.with({ skip: 1 }).epoch(1)).is<Samples<'float32'>>(true);
export const untyped = [...samples(JSON.parse('[1, 2]'), { inputLength: 1 }), ...batches(JSON.parse('[]'), options)];

dtypeOf(await mapTiles(source, 8, async (tiles) => tiles.copy({ dtype: 'float32' }))).is('float32');
dtypeOf(await mapTiles(tokens, 8, (tiles) => tiles, { dtype: 'int32' })).is('int32');
await mapTiles(tokens, 8, (tiles, coords) => {
  dtypeOf(tiles).is('uint16');
  dtypeOf(coords).is('int32');
  return { data: tiles.data, dims: tiles.shape };
});

export async function remote(url: URL) {
  const opened = await openSource([url, 'https://example.com/b.npy'], {
    fetch: (address, init) => fetch(address, { ...init, headers: { ...init.headers, Authorization: 'Bearer t' } }),
  });
  typeOf(opened.dtype).is<DType>(true);
  await openSource(url, { fetch });
  await openSource({
    size: 9,
    read: async (_, __, signal) => new Uint8Array(await (await fetch(url, { signal })).arrayBuffer()),
  });
}

export function mistakes(imitation: Omit<ArrayFile, typeof Symbol.toStringTag>) {
  // @ts-expect-error Only openFile makes a file.
  batches(imitation, options);
  // @ts-expect-error A Blob must be opened first.
  samples(new Blob([]), { inputLength: 1 });
  // @ts-expect-error A source has no plain iteration.
  return [...batches(source, options)];
}
