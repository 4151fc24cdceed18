// Slow twins of `batches` and `samples`, which work with row numbers alone.
import { converted, product, upTo } from '../support/tensor.js';

/** The tensor of these rows of x, with the leading axes `lead` in place of its first. */
export function rowsOf(x, rows, lead, dtype) {
  const rest = x.shape.slice(1);
  const cells = product(rest);
  const values = rows.flatMap((row) => x.values.slice(row * cells, (row + 1) * cells));
  return converted({ dtype: x.dtype, shape: [...lead, ...rest], values }, dtype);
}

/** For each batch, the rows that its x and y hold. */
export function batchRows(n, { batchSize, seqLength, wrap = 'row' }) {
  const count = Math.max(Math.floor((wrap === 'none' ? n - 1 : n) / (batchSize * seqLength)), 0);
  const length = count * seqLength;
  const following = {
    row: (row) => row - (row % length) + ((row + 1) % length),
    stream: (row) => (row + 1) % (length * batchSize),
    none: (row) => row + 1,
  }[wrap];
  return upTo(count).map((batch) => {
    const x = upTo(batchSize).flatMap((stream) => upTo(seqLength).map((j) => stream * length + batch * seqLength + j));
    return { x, y: x.map(following) };
  });
}

/** The rows of the input and of y, for the sample at `start`. */
export function sampleRows(start, { inputLength, targetLength = 1, shift = targetLength }) {
  const end = start + inputLength + shift;
  return { x: upTo(inputLength).map((j) => start + j), y: upTo(targetLength).map((j) => end - targetLength + j) };
}

/**
 * The starts of the samples in some parts, each `{floor, start, stop}`: y lies from `start` on, and the input from
 * `floor` on. `isUsable` is given a sample's rows.
 */
export function sampleStarts(parts, options, isUsable = () => true) {
  return parts.flatMap(({ floor, start, stop }) =>
    upTo(stop)
      .filter((first) => {
        const { x, y } = sampleRows(first, options);
        return first >= floor && y[0] >= start && x.at(-1) < stop && y.at(-1) < stop;
      })
      .filter((first, i) => i % (options.step ?? 1) === 0 && isUsable(sampleRows(first, options))),
  );
}

/** Adjacent groups of these lengths, as parts. */
export function groupParts(lengths) {
  let stop = 0;
  return lengths.map((length) => ({ floor: stop, start: stop, stop: (stop += length) }));
}

/** For each fraction, its share of every part. */
export function splitParts(parts, fractions, context) {
  const reached = (count) => fractions.slice(0, count).reduce((sum, fraction) => sum + fraction, 0);
  return fractions.map((_, i) =>
    parts.map(({ floor, start, stop }) => {
      const [from, to] = [i, i + 1].map((count) => start + Math.round(reached(count) * (stop - start)));
      return { floor: context ? floor : from, start: from, stop: to };
    }),
  );
}

/** The starts of all the samples of a sequence, in its order. */
export const orderOf = (sequence) => Array.from(sequence, ({ starts }) => [...starts]).flat();
