import { raggedWindows } from 'ndwindow';
import { among, between, forAll, withFields } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';
import { anyRows, anyWidth, extraOf, inputOf, listsOf, paddedTwin } from './drawn-rows.js';

describe('raggedWindows with a prefix or suffix', () => {
  test('frames the part of each narrower window that lies inside', () => {
    const drawing = withFields(anyRows, ({ frame }) => ({
      size: anyWidth(frame, 1),
      step: between(1, 6),
      pad: among(['none', 'end', 'cover']),
      mask: among(['uint8', 'int64']),
    }));
    forAll(drawing, (drawn) => {
      const { rows, frame, size, step, pad, mask } = drawn;
      const bare = raggedWindows(rows, size - extraOf(frame), { step, pad });
      const parts = Array.from(bare.rows, (row, i) => rows[row].slice(bare.starts[i]).slice(0, bare.lengths[i]));
      const cut = raggedWindows(inputOf(drawn), size, { ...frame, step, pad, mask, overflow: 'error' });
      expect(listsOf({ ...cut, values: cut.windows })).toEqual(paddedTwin(parts, { ...frame, length: size }));
      expect([cut.rows, cut.starts, cut.mask.dtype]).toEqual([bare.rows, bare.starts, mask]);
    });
  });

  test('counts overlap in the cells that they leave', () => {
    const { windows } = raggedWindows([[1, 2, 3, 4]], 5, {
      prefix: [8],
      suffix: [9],
      overlap: 1,
      pad: 'cover',
      fill: 7,
    });
    expect(windows.toArray()).toEqual([
      [8, 1, 2, 3, 9],
      [8, 3, 4, 9, 7],
    ]);
  });

  test("with overflow 'error' minds only the values that a window holds", () => {
    const options = { step: 2, dtype: 'uint8', overflow: 'error' };
    expect(raggedWindows([[1, 999, 2]], 1, options).windows.toArray()).toEqual([[1], [2]]);
    expect(raggedWindows([[1, 999, 2]], 2, { ...options, prefix: [7] }).windows.toArray()).toEqual([
      [7, 1],
      [7, 2],
    ]);
  });

  const framed =
    (options, size = 3) =>
    () =>
      raggedWindows([[1, 2, 300]], size, { prefix: [8], ...options });
  testRefusals([
    ['a size that leaves no cell', framed({ suffix: [9] }, 2), RangeError, 'size must be at least 3'],
    ['a dilation', framed({ dilation: 2 }), RangeError, 'dilation must be 1 with a prefix'],
    ['a list of boundaries', framed({ pad: 'end', boundary: ['constant'] }), TypeError, "got ['constant']"],
    ['a boundary', framed({ pad: 'end', boundary: 'edge' }), RangeError, "boundary must be 'constant'"],
    ['padding before a row', framed({ pad: 'center' }), RangeError, "got 'center'"],
    ['a value beyond the dtype', framed({ dtype: 'uint8', overflow: 'error' }), RangeError, '300 does not fit uint8'],
    ['a mask that is no dtype', framed({ mask: 'bool' }), RangeError, 'mask must be'],
    ['rows of vectors', () => raggedWindows([[[1]]], 2, { prefix: [8] }), RangeError, 'flat rows'],
  ]);
});
