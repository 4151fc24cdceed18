import { arange, rolling, rollingByStream, rollingStream, windows } from 'ndwindow';
import { arraysFilledDuring, JUNK_BYTE } from '../support/junk.js';

const bytesBehind = ({ buffer }) => new Uint8Array(buffer);

test.each([1, 20001])('under Jest a result of %i elements holds junk until it is written', (length) => {
  const x = new Float64Array(length);
  let result;
  const filled = arraysFilledDuring(() => (result = rolling(x, 1).sum()));
  expect(filled.map(({ buffer }) => buffer === result.data.buffer)).toEqual([true]);

  // The NaN is refused before any element is written.
  const refused = () => expect(() => rolling(x.fill(NaN), 1).sum({ dtype: 'int32' })).toThrow('NaN');
  const [unwritten] = arraysFilledDuring(refused);
  expect([unwritten.length, new Set(bytesBehind(unwritten))]).toEqual([length, new Set([JUNK_BYTE])]);
});

describe('no junk is left where only the buffer shows it:', () => {
  test('between padded windows', () => {
    const { base } = windows(arange(20, { dtype: 'uint8' }), 3, { step: 7, pad: 50 });
    expect(bytesBehind(base)).not.toContain(JUNK_BYTE);
  });

  test.each([
    ['rollingStream', rollingStream, (values) => [values]],
    ['rollingByStream', rollingByStream, (values) => [values, new Float64Array(values.length)]],
  ])('behind a reused result of %s, after a larger one that failed', (_, streamOf, argumentsFor) => {
    const stream = streamOf(1, 'mean', { dtype: 'int32', reuse: true });
    expect(() => stream.push(...argumentsFor(new Float64Array(200_000).fill(NaN, 0, 1)))).toThrow('NaN');
    expect(bytesBehind(stream.push(...argumentsFor([1])).data).includes(JUNK_BYTE)).toBe(false);
  });
});
