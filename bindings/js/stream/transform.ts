import { hasBrand } from '../array/brand.js';
import type { NDArray } from '../array/ndarray.js';
import { wrongKind } from '../check/describe.js';
import { STREAM, type Chunk, type Stream, type StreamTraits } from './types.js';

// A doc comment, unlike this one, reaches the declarations.
// eslint-disable-next-line @typescript-eslint/ban-ts-comment
/** @ts-ignore A project with neither the DOM library nor Node's types has no TransformStream. */
type Pipe<Result> = TransformStream<Chunk, Result>;

/** The same chunks, with a call of `onBreak` if they are cancelled or fail. Browsers tell a transformer of neither. */
function watched<T>(source: ReadableStream<T>, onBreak: () => void): ReadableStream<T> {
  const reader = source.getReader();
  return new ReadableStream<T>(
    {
      start(controller) {
        reader.closed.catch((error: unknown) => {
          onBreak();
          controller.error(error);
        });
      },
      async pull(controller) {
        const { done, value } = await reader.read();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: (reason) => reader.cancel(reason).finally(onBreak),
    },
    { highWaterMark: 0 },
  );
}

/**
 * Makes a `windowStream`, `rollingStream` or `foldStream` fit `pipeThrough`. It passes on no empty result, and resets
 * the stream when the pipe is cancelled or fails.
 * @example readable.pipeThrough(toTransformStream(rollingStream(20, 'mean')))
 */
export function toTransformStream<Result extends NDArray>(stream: Stream<Result>): Pipe<Result> {
  const fn = 'toTransformStream';
  if (!hasBrand(stream, STREAM))
    throw wrongKind(fn, 'stream', 'a windowStream or a rollingStream, or a foldStream', stream);
  const { reuses, needsTimes } = stream[STREAM] as StreamTraits;
  if (needsTimes)
    throw new TypeError(
      `${fn}: a rollingByStream needs times with each chunk, which a pipe cannot give; call its push`,
    );
  const pass = (result: Result, controller: TransformStreamDefaultController<Result>): void => {
    // A result may wait in the pipe's queue while the next is made.
    if (result.shape[0] > 0) controller.enqueue(reuses ? (result.copy() as NDArray as Result) : result);
  };
  const pipe = new TransformStream<Chunk, Result>({
    transform: (chunk, controller) => pass(stream.push(chunk), controller),
    flush: (controller) => pass(stream.flush(), controller),
  });
  const { readable } = pipe;
  let watching: ReadableStream<Result> | undefined;
  // Watching locks the pipe, which until then can still be transferred.
  return Object.defineProperty(pipe, 'readable', { get: () => (watching ??= watched(readable, () => stream.reset())) });
}
