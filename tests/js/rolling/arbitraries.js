// What the property tests of rolling statistics and streams draw from.
import fc from 'fast-check';
import { HAZARDS, LAYOUTS, STORAGE, TEXTURES } from './series.js';

const SEED = Number(process.env.NDWINDOW_SEED ?? 1);
const EFFORT = Number(process.env.NDWINDOW_EFFORT ?? 1);

/** Checks `runs` seeded cases. NDWINDOW_SEED draws others, and NDWINDOW_EFFORT multiplies their number. */
export function forAll(runs, arbitraries, check) {
  fc.assert(
    fc.property(fc.record(arbitraries, { noNullPrototype: true }), (drawn) => void check(drawn)),
    { seed: SEED, numRuns: Math.ceil(runs * EFFORT) },
  );
}

export const between = (min, max) => fc.integer({ min, max });
export const among = fc.constantFrom;
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
export const record = (model) => fc.record(model, { noNullPrototype: true });
export const listOf = (arbitrary, minLength, maxLength = minLength) => fc.array(arbitrary, { minLength, maxLength });
export const seeds = fc.noShrink(between(1, 2 ** 30));

/** The dtypes with kernels of their own come up most. */
const dtypes = fc.oneof(
  { weight: 4, arbitrary: among('float64', 'float64', 'float32', 'uint8') },
  { weight: 1, arbitrary: among('int64', ...Object.keys(STORAGE)) },
);

/** Descriptions for `seriesOf`. */
export const data = (overrides) =>
  record({
    dtype: dtypes,
    texture: among(...Object.keys(TEXTURES)),
    hazards: fc.oneof(fc.constant([]), fc.subarray(Object.keys(HAZARDS))),
    rarity: among(1, 3, 20, 1000),
    layout: fc.oneof(fc.constant('dense'), among(...Object.keys(LAYOUTS))),
    seed: seeds,
    ...overrides,
  });

export const PAD_NAMES = ['none', 'start', 'center', 'end', 'same', 'cover'];
export const BOUNDARIES = ['constant', 'edge', 'reflect', 'symmetric', 'wrap'];

/** One number for all of k axes, or a list. */
export const perAxis = (k, arbitrary) => (k === 1 ? arbitrary : fc.oneof(arbitrary, listOf(arbitrary, k)));

export function pads(k, names = PAD_NAMES) {
  const widths = perAxis(k, between(0, 7));
  return fc.oneof({ weight: 4, arbitrary: among(...names) }, widths, record({ before: widths, after: maybe(widths) }));
}

/** `boundary` and `fill`, or neither. */
export const outsides = (boundaries = BOUNDARIES, fills = [0, 7, -2.5, 300, Infinity, NaN]) =>
  fc.oneof(fc.constant({}), record({ boundary: among(...boundaries) }), record({ fill: among(...fills) }));

/** The geometry of k axes, without `axis`. */
export const geometries = (k, { pad = pads(k), outside = outsides() } = {}) =>
  fc
    .tuple(record({ step: maybe(perAxis(k, between(1, 4))), dilation: maybe(perAxis(k, between(1, 3))), pad }), outside)
    .map(([placement, beyond]) => ({ ...placement, ...beyond }));

/** `minPeriods` as a share of a window's cells, for `periodsFor`. */
export const shares = maybe(among(0, 0, 0.3, 0.6, 0.99));
export const periodsFor = (share, cells) => (share === undefined ? undefined : Math.floor(share * cells) + 1);

/** Descriptions for `labelsOf`. */
export const groupings = (most = 4) =>
  record({ count: between(1, most), isAdjacent: fc.boolean(), areStrings: fc.boolean(), seed: seeds });

/** The parameters of the reducers that have any. */
export const parameters = record({
  ddof: maybe(between(0, 3)),
  q: fc.oneof(
    among(0, 0.25, 0.5, 0.9, 1),
    between(0, 1000).map((n) => n / 1000),
  ),
  method: maybe(among('linear', 'lower', 'higher', 'midpoint', 'nearest')),
});
