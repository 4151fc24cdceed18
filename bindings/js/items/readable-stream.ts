// Reading a ReadableStream that has no async iterator, as in Safari.

interface StreamReader<T> {
  read(): Promise<{ done: false; value: T } | { done: true; value?: unknown }>;
  cancel(): Promise<void>;
  releaseLock(): void;
}

/** A `ReadableStream`, in words that need no DOM library. */
export interface ItemStream<T> {
  getReader(): StreamReader<NoInfer<T>>;
  /** It is never called. The compiler infers T from it, because it would infer from the wrong overload of `getReader`. */
  pipeTo(destination: { getWriter(): { write(chunk?: T): unknown } }): unknown;
}

/**
 * Does what the standard's async iterator does. The stream is locked from the start of a loop until it ends or fails, or
 * the loop is left, which cancels it.
 */
export const chunksOfStream = <T>(stream: ItemStream<T>): AsyncIterable<T> => ({
  [Symbol.asyncIterator]() {
    const reader = stream.getReader();
    return {
      async next() {
        let isOver = true;
        try {
          const result = await reader.read();
          isOver = result.done;
          return result as IteratorResult<T>;
        } finally {
          if (isOver) reader.releaseLock();
        }
      },
      async return() {
        const cancelled = reader.cancel();
        reader.releaseLock();
        await cancelled;
        return { done: true, value: undefined };
      },
    };
  },
});
