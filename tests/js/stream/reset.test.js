import { foldStream, rollingByStream, rollingStream, toTransformStream, windowStream } from 'ndwindow';

test.each([
  ['windowStream', () => windowStream(3), [1, 2, 3, 4]],
  ['rollingStream', () => rollingStream(3, 'argmax', { minPeriods: 1 }), [4, 3, 2, 1]],
  ['rollingByStream', () => rollingByStream(3, 'sum', { closed: 'left' }), [1, 2, 3, 4], [0, 1, 1, 2]],
  [
    'foldStream',
    () => foldStream(2),
    [
      [1, 2],
      [3, 4],
    ],
  ],
])('reset makes a %s as new, whatever dtype and shape it had', (_, make, chunk, times = undefined) => {
  const stream = make();
  stream.push({ data: Float32Array.of(9, 8, 7, 6, 5, 4, 3, 2), shape: [4, 2] }, [50, 51, 52, 53]);
  stream.reset();
  const [got, wanted] = [stream.push(chunk, times), make().push(chunk, times)];
  expect([got.dtype, got.toArray()]).toEqual([wanted.dtype, wanted.toArray()]);
});

test('reset empties a stream whose flush throws', () => {
  const stream = rollingStream(3, 'sum', { pad: 'end', dtype: 'int32' });
  stream.push([1, 2, 3, 4]);
  expect(() => stream.flush()).toThrow(/NaN/);
  stream.reset();
  expect(stream.push([10, 20, 30]).toArray()).toEqual([60]);
});

test.each([
  ['cancelled', (reader) => reader.cancel()],
  ['aborted', (_, writer) => writer.abort()],
])('a pipe that is %s resets its stream', async (_, end) => {
  const stream = rollingStream(3, 'sum', { minPeriods: 1 });
  const { readable, writable } = toTransformStream(stream);
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  await Promise.all([writer.write([1, 2]), reader.read()]);
  await end(reader, writer);
  expect(stream.push(10).toArray()).toEqual([10]);
});
