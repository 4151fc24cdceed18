// The core works in tiles and in SIMD lanes. These arrays cross the seams of tiles of SEAM_TILE_BYTES, and end in every
// tail of the lanes.
import fc from 'fast-check';
import { among, between, listOf, maybe } from '../support/arbitraries.js';
import { forDraws, periodsFor } from './arbitraries.js';
import * as any from './arbitraries.js';
import { checkRolling, REDUCERS, without } from './compare.js';
import { HAZARDS, labelsOf, TEXTURES } from './series.js';
import { tabulate } from './twin-windows.js';

const KERNELS = without(REDUCERS, 'apply');
const common = { data: any.data(), share: any.shares, parameters: any.parameters };
const unbiased = (min, max) => fc.noBias(between(min, max));

describe('every result is right across tile seams', () => {
  test.each([
    ['float64', 20_000, 3, []],
    ['float64', 20_001, 21, []],
    ['float64', 20_002, 10, ['holes', 'spikes']],
    ['float32', 36_003, 5, []],
    ['float32', 36_001, 16, ['gaps', 'infinities']],
    ['uint8', 135_005, 3, []],
    ['int64', 18_001, 6, []],
  ])('%s[%i] with a window of %i and %j', (dtype, n, size, hazards) => {
    const options = { minPeriods: hazards.length > 0 ? 2 : undefined };
    checkRolling({ data: { dtype, hazards, rarity: 20 }, shape: [n], size, options, budget: Infinity });
  });
});

describe('every SIMD tail is right', () => {
  test.each(['float64', 'float32', 'uint8'])('for %s series', (dtype) => {
    for (const size of [2, 5, 18]) {
      for (const count of tabulate(34, (i) => i + 1)) {
        const data = { dtype, seed: count, layout: 'shifted' };
        checkRolling({ data, shape: [count + size - 1], size, options: { pad: 'none' }, names: KERNELS });
      }
    }
  });

  test.each(['float64', 'float32', 'uint8'])('for %s tables of every width', (dtype) => {
    for (const width of tabulate(35, (i) => i + 1)) {
      const data = { dtype, seed: width, hazards: width % 3 === 0 ? ['holes'] : [] };
      const options = { boundary: 'edge', minPeriods: 2 };
      checkRolling({ data, shape: [13, width], size: 3 + (width % 7), options, names: KERNELS });
      checkRolling({ data, shape: [4, width], size: [3, 3], options, names: KERNELS });
    }
  });
});

describe('the accuracy promise holds', () => {
  const hostile = [
    ...Object.keys(TEXTURES).map((texture) => [texture, []]),
    ...Object.keys(HAZARDS).flatMap((hazard) => ['offset', 'flats'].map((texture) => [texture, [hazard]])),
  ];

  test.each(hostile)('on %s with %j', (texture, hazards) => {
    for (const dtype of ['float64', 'float32']) {
      for (const size of [2, 7, 33, 150, 1000]) {
        const options = { minPeriods: hazards.length > 0 && size % 2 === 1 ? 1 : undefined };
        const data = { dtype, texture, hazards, seed: size };
        checkRolling({ data, shape: [12 * size + 100], size, options, names: KERNELS, budget: 25_000 });
      }
    }
  });

  test('for every window size up to 70', () => {
    for (const size of tabulate(70, (i) => i + 1)) {
      for (const dtype of ['float64', 'float32', 'uint8']) {
        const data = { dtype, texture: size % 2 === 0 ? 'noise' : 'flats', seed: size };
        checkRolling({ data, shape: [5 * size + 40], size, names: KERNELS, budget: 5000 });
      }
    }
  });
});

describe('every reducer equals its twin', () => {
  const budget = 40_000;

  test('on long series with any geometry', () => {
    const drawn = {
      n: unbiased(9000, 70_000),
      size: fc.oneof(between(1, 40), unbiased(41, 400)),
      geometry: fc.oneof(any.outsides(), any.geometries(1)),
    };
    forDraws(40, { ...common, ...drawn }, ({ n, geometry, share, ...rest }) => {
      const options = { ...geometry, minPeriods: periodsFor(share, rest.size) };
      checkRolling({ ...rest, shape: [n], options, names: KERNELS, budget });
    });
  });

  test('with windows longer than a tile', () => {
    const drawn = {
      n: unbiased(5000, 150_000),
      size: among([8191, 8192, 8193, 20_000, 70_001]),
      outside: any.outsides(),
    };
    forDraws(12, { ...common, ...drawn }, ({ n, outside, share, ...rest }) => {
      const options = { ...outside, minPeriods: periodsFor(share, rest.size) };
      checkRolling({ ...rest, shape: [n], options, names: without(KERNELS, 'dot'), budget: 8 * rest.size });
    });
  });

  test('on [T, F] tables, down the rows and along them', () => {
    const drawn = {
      width: fc.oneof(between(2, 20), among([64, 129, 1000, 9001])),
      size: fc.oneof(between(2, 12), unbiased(13, 200)),
      axis: among([0, 0, 1]),
      outside: any.outsides(),
    };
    forDraws(30, { ...common, ...drawn }, ({ width, axis, outside, share, ...rest }) => {
      const rows = Math.ceil(70_000 / width);
      const size = Math.min(rest.size, 2 * rows);
      const options = { ...outside, axis, minPeriods: periodsFor(share, size) };
      const shape = axis === 0 ? [rows, width] : [width, rows];
      checkRolling({ ...rest, size, shape, options, names: KERNELS, budget });
    });
  });

  test('on long series in groups', () => {
    const drawn = { size: between(2, 30), grouping: any.groupings(300), lag: maybe(between(-2, 2)) };
    forDraws(3, { ...common, ...drawn }, ({ grouping, lag, share, ...rest }) => {
      const options = { groups: labelsOf(grouping, 30_000), lag, minPeriods: periodsFor(share, rest.size) };
      checkRolling({ ...rest, shape: [30_000], options, budget });
    });
  });

  test('on images, as filters and as pooling', () => {
    const drawn = {
      data: any.data({ dtype: among(['uint8', 'uint8', 'float32', 'float64']) }),
      shape: fc.tuple(unbiased(100, 170), unbiased(100, 260), among([1, 3, 4])),
      size: fc.oneof(
        among([
          [2, 2],
          [3, 3],
          [5, 5],
          [7, 7],
        ]),
        listOf(between(1, 17), 2),
      ),
      geometry: fc.oneof(any.outsidesOf(2), any.geometries(2)),
    };
    forDraws(30, { ...common, ...drawn }, ({ geometry, share, ...rest }) => {
      const options = { ...geometry, minPeriods: periodsFor(share, rest.size[0] * rest.size[1]) };
      checkRolling({ ...rest, options, names: KERNELS, budget });
    });
  });

  test.each([
    [3, 'edge', Infinity],
    [5, 'reflect', 300_000],
    [15, 'symmetric', 300_000],
  ])('on an RGBA image, from bytes to bytes, with a window of %i and boundary %s', (side, boundary, cells) => {
    checkRolling({
      data: { dtype: 'uint8' },
      shape: [131, 149, 4],
      size: [side, side],
      options: { boundary },
      parameters: { dtype: 'uint8' },
      names: ['mean', 'min', 'max', 'median', 'dot'],
      budget: cells,
    });
  });
});
