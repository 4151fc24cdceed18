import { arange, fold, rolling, windows, windowStream } from 'ndwindow';
import { between, fields, forAll, listOf, withFields } from '../support/arbitraries.js';
import { testRefusals } from '../support/errors.js';

test('overlap is the span less the step, on each axis and in every function of the geometry', () => {
  const spanOf = ({ size, dilation }) => (size - 1) * dilation + 1;
  const axis = withFields(fields({ size: between(1, 4), dilation: between(1, 3) }), (drawn) => ({
    step: between(1, spanOf(drawn)),
  }));
  const x = arange(110).reshape([10, 11]);
  const check = (axes) => {
    const [size, dilation, step] = ['size', 'dilation', 'step'].map((key) => axes.map((one) => one[key]));
    const overlap = axes.map((one) => spanOf(one) - one.step);
    const resultsOf = (key, value) => {
      const geometry = { dilation, pad: 'none', [key]: value };
      const cut = windows(x, size, geometry);
      const streamed = windowStream(size[0], { dilation: dilation[0], [key]: value[0] }).push(x);
      return JSON.stringify([cut, fold(cut, x.shape, geometry), rolling(x, size, geometry).sum(), streamed]);
    };
    expect(resultsOf('overlap', overlap)).toBe(resultsOf('step', step));
  };
  forAll(listOf(axis, 2), check, 40);
});

testRefusals([
  ['overlap with step', () => windows([1], 2, { overlap: 1, step: 1 }), TypeError, 'step or overlap'],
  [
    'a whole span',
    () => windows([1], 2, { overlap: 3, dilation: 2 }),
    RangeError,
    'overlap must be an integer from 0 to 2',
  ],
  ['a negative overlap', () => windows([[1]], [2, 2], { overlap: [0, -1] }), RangeError, 'overlap[1]'],
]);
