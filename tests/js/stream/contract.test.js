import { array, rollingByStream, rollingStream, toTransformStream, windowStream, zeros } from 'ndwindow';
import { expectError } from '../support/errors.js';

const complex = zeros([2, 3], { dtype: 'complex64' });

/** Counts rows, to give a rollingByStream its times. Rows of a failed push do not count. */
function clocked(stream) {
  let now = 0;
  return {
    push(chunk) {
      const times = Array.from({ length: chunk?.length ?? chunk?.shape?.[0] ?? 1 }, (_, i) => now + i);
      const result = stream.push(chunk, times);
      now += times.length;
      return result;
    },
    flush: () => stream.flush(),
  };
}

describe.each([
  ['windowStream', (options) => windowStream(2, { pad: 'start', ...options })],
  ['rollingStream', (options) => rollingStream(2, 'sum', { minPeriods: 1, ...options })],
  ['rollingByStream', (options) => clocked(rollingByStream(2, 'sum', options))],
])('%s', (_, open) => {
  const outcome = (result) => [result.dtype, result.shape, result.toArray()];

  test('takes one number as a chunk of one row', () => {
    const [single, listed] = [open(), open()];
    for (const value of [4, 5, 6n]) expect(outcome(single.push(value))).toEqual(outcome(listed.push([value])));
  });

  test('lets the first chunk that is not empty fix the dtype and the shape of a row', () => {
    const stream = open();
    stream.push([]);
    stream.push(zeros([0, 5], { dtype: 'int8' }));
    const { dtype, shape } = stream.push(zeros([1, 3], { dtype: 'float32' }));
    expect([dtype, shape.at(-1)]).toEqual(['float32', 3]);
    expect(outcome(stream.push([]))).toEqual([dtype, [0, ...shape.slice(1)], []]);
    expect(stream.push([[0.1, 2, 3]]).dtype).toBe('float32');
  });

  test('keeps no hold on a chunk, or on a result', () => {
    const [stream, other] = [open(), open()];
    const chunk = Float64Array.of(1, 2);
    other.push([1, 2]);
    stream.push(chunk).data.fill(-1);
    chunk.fill(-2);
    const result = stream.push([3]);
    stream.push([4, 5, 6]);
    expect(outcome(result)).toEqual(outcome(other.push([3])));
  });

  test('with reuse refills one buffer', () => {
    const stream = open({ reuse: true });
    const { buffer } = stream.push([1, 2, 3]).data;
    for (const chunk of [[4, 5, 6], [], [7]]) expect(stream.push(chunk).data.buffer).toBe(buffer);
  });

  test.each([
    [[[1, 2]], RangeError, /rows have shape \[\], but chunk of shape \[1, 2\]/],
    [Float64Array.of(1), TypeError, /dtype is int16, from its first chunk, and cannot hold this one's float64/],
    [[1, 0.5], RangeError, /to fit int16, got 0.5/],
    [1e6, RangeError, /to fit int16, got 1000000/],
    ['7', TypeError, /chunk must be/],
    [undefined, TypeError, /chunk must be/],
  ])('refuses the chunk %j after one of int16, and is as it was', (chunk, kind, message) => {
    const [stream, untroubled] = [open(), open()];
    for (const each of [stream, untroubled]) each.push(Int16Array.of(1, 2, 3));
    expectError(() => stream.push(chunk), kind, message);
    expect(outcome(stream.push(Int8Array.of(4, 5)))).toEqual(outcome(untroubled.push([4, 5])));
  });

  test('is as new after a first push that failed', () => {
    for (const next of [(stream) => stream.flush(), (stream) => stream.push([1, 2])]) {
      const stream = open({ dtype: 'float32' });
      expect(() => stream.push(complex)).toThrow(/complex/);
      expect(outcome(next(stream))).toEqual(outcome(next(open({ dtype: 'float32' }))));
    }
  });

  test('is as new after a flush', () => {
    const stream = open();
    stream.push(zeros([3, 2], { dtype: 'float32' }));
    stream.flush();
    expect(outcome(stream.flush())).toEqual(outcome(open().flush()));
    expect(outcome(stream.push([1, 2]))).toEqual(outcome(open().push([1, 2])));
  });

  test('flushes in the dtype and shape of its chunks when all were empty', () => {
    const stream = open();
    expect(outcome(stream.push(zeros([0, 3], { dtype: 'float32' })))).toEqual(outcome(stream.flush()));
  });
});

describe('a push that fails while computing changes nothing', () => {
  test('in a rollingStream', () => {
    const stream = rollingStream(2, 'sum', { pad: 'none', dtype: 'int32' });
    stream.push([1, 2]);
    expect(() => stream.push([...Array(1000).fill(9), NaN])).toThrow(/holds NaN/);
    expect(stream.push([3, 4]).toArray()).toEqual([5, 7]);
  });

  test.each([
    [[9, 9], [12, 10], /times must be ascending, got 10 at row 3, after 12/],
    [9, 10, /times must be ascending, got 10 at row 2, after 11/],
    [9, NaN, /times must be finite/],
    [[9, 9], [12], /times must have shape \[2\]/],
    [9, undefined, /times must be/],
  ])('in a rollingByStream, case %#', (chunk, times, message) => {
    const stream = rollingByStream(2, 'sum');
    stream.push([1, 2], [10, 11]);
    expect(() => stream.push(chunk, times)).toThrow(message);
    expect(stream.push(4, new Date(11)).toArray()).toEqual([7]);
  });
});

test('a stream keeps int64 exact', () => {
  const stream = rollingStream(2, 'sum', { dtype: 'int64', empty: 0 });
  stream.push(2n ** 60n);
  expect(stream.push(1).toArray()).toEqual([2n ** 60n + 1n]);
});

test.each([
  [/pad: 'same' needs the whole length/, RangeError, () => windowStream(2, { pad: 'same' })],
  [/boundary: 'wrap' needs the whole length/, RangeError, () => rollingStream(2, 'sum', { boundary: 'wrap' })],
  [/boundary must be .* got \['edge'\]/, TypeError, () => rollingStream(2, 'sum', { boundary: ['edge'] })],
  [/boundary must be .* got \['edge'\]/, TypeError, () => windowStream(2, { pad: 1, boundary: ['edge'] })],
  [/got 'slope'/, RangeError, () => rollingStream(2, 'slope')],
  [/unknown option 'by'/, TypeError, () => rollingStream(2, 'mean', { by: [1] })],
  [/boundary does nothing without pad/, TypeError, () => windowStream(2, { boundary: 'edge' })],
  [/unknown option 'axis'/, TypeError, () => windowStream(2, { axis: 0 })],
  [/unknown option 'hop'; write step/, TypeError, () => windowStream(2, { hop: 1 })],
  [/size must be a positive integer, got 0/, RangeError, () => windowStream(0)],
  [/fill must be .* to fit uint8/, RangeError, () => windowStream(2, { pad: 'end', fill: -1, dtype: 'uint8' })],
  [/fill must be .* to fit uint8/, RangeError, () => windowStream(2, { pad: 'end', fill: -1 }).push(new Uint8Array(1))],
  [/chunk has rank 0/, RangeError, () => windowStream(2).push(array([1]).reshape([]))],
  [/statistic must be 'count'.*got 'dot'/, RangeError, () => rollingStream(2, 'dot')],
  [/step above 1, pad must be given/, TypeError, () => rollingStream(2, 'sum', { step: 2 })],
  [/q must be a number from 0 to 1/, TypeError, () => rollingStream(2, 'quantile')],
  [/ddof does nothing for 'mean'/, TypeError, () => rollingStream(2, 'mean', { ddof: 0 })],
  [/empty must be .* to fit int8/, RangeError, () => rollingStream(2, 'mean', { dtype: 'int8', empty: 0.5 })],
  [/ties does nothing for 'sum'; it is for rank/, TypeError, () => rollingByStream(2, 'sum', { ties: 'all' })],
  [/unknown option 'groups'/, TypeError, () => rollingByStream(2, 'sum', { groups: [] })],
  [/stream must be a windowStream or a rollingStream/, TypeError, () => toTransformStream({ push() {} })],
  [/rollingByStream needs times/, TypeError, () => toTransformStream(rollingByStream(2, 'sum'))],
])('a bad argument is named: %s', (message, kind, call) => {
  expectError(call, kind, message);
});

describe('toTransformStream', () => {
  async function piped(chunks, stream) {
    const results = [];
    for await (const result of ReadableStream.from(chunks).pipeThrough(toTransformStream(stream))) results.push(result);
    return results.map((result) => result.toArray());
  }

  test('passes on every result but the empty ones, and flushes at the end', async () => {
    const stream = windowStream(3, { step: 2, pad: 'cover' });
    expect(await piped([[1], [], [2, 3], 4], stream)).toEqual([[[1, 2, 3]], [[3, 4, 0]]]);
  });

  test('gives results that stay valid under reuse', async () => {
    expect(await piped([1, 2, 3], rollingStream(2, 'sum', { reuse: true }))).toEqual([[NaN], [3], [5]]);
  });

  test('fails the pipe with the error of a bad chunk', async () => {
    await expect(piped([1, 'two'], rollingStream(2, 'sum'))).rejects.toThrow(/rollingStream: chunk must be/);
  });
});
