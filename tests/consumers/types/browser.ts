import {
  array,
  chunks,
  slide,
  mapTiles,
  openSource,
  patches,
  rolling,
  rollingStream,
  toNpy,
  toTransformStream,
  windowStream,
  fromNpy,
} from 'ndwindow';
import { setWorkers } from 'ndwindow/parallel';
import { dtypeOf, typeOf } from './expect.js';

export function images(image: ImageData) {
  dtypeOf(patches(image, [[3, 4]], 3)).is('uint8');
  const result = new ImageData(image.width, image.height);
  dtypeOf(rolling(image, [3, 3], { boundary: 'edge' }).median({ out: result.data })).is('uint8');
  dtypeOf(array(image).copy({ out: result })).is('uint8');
  return result;
}

export async function files(file: File) {
  return new Blob([toNpy(fromNpy(await file.arrayBuffer()))]);
}

export async function picked(files: FileList, image: ImageData, signal: AbortSignal) {
  dtypeOf(await openSource(files, { dtype: 'uint16', fetch })).is('uint16');
  dtypeOf(await (await openSource(files[0], { dtype: 'int16' })).read(0, 1, { signal })).is('int16');
  dtypeOf(await mapTiles(image, [8, 8], (tiles) => tiles.copy({ dtype: 'float32' }), { out: image.data, signal })).is(
    'uint8',
  );
}

/** A stream as libraries declare it that lack its async iterator. */
type BareStream<T> = Omit<ReadableStream<T>, typeof Symbol.asyncIterator | 'values'>;

export function items(words: BareStream<string>, file: File) {
  typeOf(slide(words, 2)).is<AsyncIterableIterator<string[]>>(true);
  typeOf(chunks(file.stream(), 2)).is<AsyncIterableIterator<Uint8Array<ArrayBuffer>[]>>(true);
}

export async function pipes(audio: ReadableStream<Float32Array>, prices: ReadableStream<number>) {
  const frames = audio.pipeThrough(toTransformStream(windowStream(4, { dtype: 'float32' })));
  const { value } = await frames.getReader().read();
  for (const frame of value ?? []) dtypeOf(frame).is('float32');
  return prices.pipeThrough(toTransformStream(rollingStream(4, 'mean')));
}

setWorkers({ create: () => new Worker('worker.js', { type: 'module' }) });
