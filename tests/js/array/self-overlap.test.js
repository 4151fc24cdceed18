import { arange, array } from 'ndwindow';
import { between, fields, forAll, listOf } from '../support/arbitraries.js';
import { expectError } from '../support/errors.js';

test('an out whose inner axes collide is refused, however far apart its rows lie', () => {
  const storage = new Int32Array(200);
  const out = array(storage, { shape: [2, 2, 2], strides: [100, 1, 1] });
  expectError(() => arange(8).reshape([2, 2, 2]).copy({ out }), RangeError, 'out overlaps itself');
  expect(storage).toEqual(new Int32Array(200));
});

test('an out is refused exactly when two of its indices name one element, and else gets the right values', () => {
  const axes = listOf(fields({ length: between(1, 4), stride: between(-12, 12) }), 1, 3);
  forAll(
    axes,
    (drawn) => {
      const offset = 150;
      const positions = drawn.reduce(
        (outer, { length, stride }) => outer.flatMap((at) => Array.from({ length }, (_, i) => at + i * stride)),
        [offset],
      );
      const shape = drawn.map(({ length }) => length);
      const storage = new Int32Array(2 * offset);
      const out = array(storage, { shape, strides: drawn.map(({ stride }) => stride), offset });
      const copy = () =>
        arange(1, positions.length + 1)
          .reshape(shape)
          .copy({ out });
      if (new Set(positions).size < positions.length) return expectError(copy, RangeError, 'out overlaps itself');
      copy();
      expect(storage).toEqual(storage.map((_, at) => positions.indexOf(at) + 1));
    },
    600,
  );
});
