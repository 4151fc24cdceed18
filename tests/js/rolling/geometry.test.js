import fc from 'fast-check';
import { rolling } from 'ndwindow';
import { among, between, fields, listOf, maybe } from '../support/arbitraries.js';
import { BOUNDARIES } from '../support/geometry.js';
import { product, upTo } from '../support/tensor.js';
import { forDraws, periodsFor } from './arbitraries.js';
import * as any from './arbitraries.js';
import { checkRolling } from './compare.js';
import { labelsOf } from './series.js';

const common = { data: any.data(), share: any.shares, parameters: any.parameters };

/** A shape, and one of its axes, counted from either end. */
const shapesWithAxis = (longest) =>
  listOf(between(1, longest), 1, 3).chain((shape) =>
    fields({ shape: fc.constant(shape), axis: between(-shape.length, shape.length - 1) }),
  );

describe('every reducer of rolling equals its twin', () => {
  test('with the defaults', () => {
    forDraws(150, { ...common, n: between(0, 70), size: between(1, 24) }, ({ n, share, ...rest }) =>
      checkRolling({ ...rest, shape: [n], options: { minPeriods: periodsFor(share, rest.size) } }),
    );
  });

  test('on one axis, with every pad, boundary, step, dilation, minPeriods and lag', () => {
    const drawn = { n: between(1, 50), size: between(1, 14), geometry: any.geometries(1), lag: maybe(between(-9, 9)) };
    forDraws(600, { ...common, ...drawn }, ({ n, geometry, lag, share, ...rest }) =>
      checkRolling({ ...rest, shape: [n], options: { ...geometry, lag, minPeriods: periodsFor(share, rest.size) } }),
    );
  });

  test('with windows longer than the data', () => {
    const drawn = { n: between(1, 9), size: between(9, 90), geometry: any.geometries(1) };
    forDraws(150, { ...common, ...drawn }, ({ n, geometry, share, ...rest }) =>
      checkRolling({ ...rest, shape: [n], options: { ...geometry, minPeriods: periodsFor(share, rest.size) } }),
    );
  });

  test('on any one axis of a table', () => {
    const drawn = { table: shapesWithAxis(11), size: between(1, 7), geometry: any.geometries(1) };
    forDraws(250, { ...common, ...drawn, lag: maybe(between(-3, 3)) }, ({ table, geometry, lag, share, ...rest }) => {
      const options = { ...geometry, axis: table.axis, lag, minPeriods: periodsFor(share, rest.size) };
      checkRolling({ ...rest, shape: table.shape, options });
    });
  });

  test.each([
    [2, 2, 14, 200],
    [2, 3, 8, 150],
    [3, 3, 6, 60],
    [3, 4, 4, 40],
  ])('on %i axes of %i, in any order', (k, rank, longest, runs) => {
    const drawn = {
      shape: listOf(between(1, longest), rank),
      axis: maybe(fc.shuffledSubarray(upTo(rank), { minLength: k, maxLength: k })),
      size: listOf(between(1, 7 - k), k),
      geometry: fc.oneof(any.outsidesOf(k), any.geometries(k)),
    };
    forDraws(runs, { ...common, ...drawn }, ({ axis, geometry, share, ...rest }) =>
      checkRolling({ ...rest, options: { ...geometry, axis, minPeriods: periodsFor(share, product(rest.size)) } }),
    );
  });

  test('within groups, adjacent or interleaved', () => {
    const drawn = {
      table: fc.oneof(
        shapesWithAxis(9),
        between(0, 60).map((n) => ({ shape: [n], axis: 0 })),
      ),
      size: between(1, 8),
      grouping: any.groupings(),
      placement: fields({
        pad: maybe(among(['start', 'center', 'end'])),
        dilation: maybe(between(1, 3)),
        lag: maybe(between(-3, 3)),
      }),
      outside: any.outsidesOf(1),
    };
    forDraws(
      250,
      { ...common, ...drawn },
      ({ table: { shape, axis }, grouping, placement, outside, share, ...rest }) => {
        const groups = labelsOf(grouping, shape.at(axis));
        const minPeriods = periodsFor(share, rest.size);
        checkRolling({ ...rest, shape, options: { ...placement, ...outside, axis, groups, minPeriods } });
      },
    );
  });

  test('in another dtype, with empty for NaN', () => {
    const drawn = {
      shape: listOf(between(1, 20), 2),
      size: fc.oneof(between(1, 9), listOf(between(1, 4), 2)),
      outside: any.outsides(BOUNDARIES, [0, 7]),
      dtype: among(['float64', 'float32', 'uint8', 'int16']),
      empty: among([0, 99]),
    };
    forDraws(200, { ...common, ...drawn }, ({ outside, dtype, empty, parameters, share, ...rest }) => {
      const options = { ...outside, minPeriods: periodsFor(share, product([rest.size].flat())) };
      checkRolling({ ...rest, options, parameters: { ...parameters, dtype, empty } });
    });
  });
});

test('on an axis whose outside is missing, a window far beyond the data costs nothing, whatever the other has', () => {
  const sums = rolling([[1, 2, 4]], [2 ** 40, 2], { boundary: ['missing', 'wrap'], minPeriods: 1 }).sum();
  expect(sums.toArray()).toEqual([[5, 3, 6]]);
});
