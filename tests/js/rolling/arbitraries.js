// What the property tests of rolling statistics and streams draw from.
import fc from 'fast-check';
import { among, anySeed, between, fields, forAll, maybe, perAxis } from '../support/arbitraries.js';
import { REAL_DTYPES } from '../support/dtypes.js';
import { BOUNDARIES, PAD_NAMES } from '../support/geometry.js';
import { HAZARDS, LAYOUTS, TEXTURES } from './series.js';

/** Checks `runs` seeded draws of these fields. */
export const forDraws = (runs, model, check) => forAll(fields(model), check, runs);

/** The dtypes with kernels of their own come up most. */
const dtypes = fc.oneof(
  { weight: 4, arbitrary: among(['float64', 'float64', 'float32', 'uint8']) },
  { weight: 1, arbitrary: among(['int64', ...REAL_DTYPES]) },
);

/** Descriptions for `seriesOf`. */
export const data = (overrides) =>
  fields({
    dtype: dtypes,
    texture: among(Object.keys(TEXTURES)),
    hazards: fc.oneof(fc.constant([]), fc.subarray(Object.keys(HAZARDS))),
    rarity: among([1, 3, 20, 1000]),
    layout: fc.oneof(fc.constant('dense'), among(Object.keys(LAYOUTS))),
    seed: anySeed,
    ...overrides,
  });

export function pads(k, names = PAD_NAMES) {
  const widths = perAxis(between(0, 7), k);
  return fc.oneof({ weight: 4, arbitrary: among(names) }, widths, fields({ before: widths, after: maybe(widths) }));
}

const FILLS = [0, 7, -2.5, 300, Infinity, NaN];

/** `boundary` and `fill`, or neither. */
export const outsides = (boundaries = BOUNDARIES, fills = FILLS) =>
  fc.oneof(fc.constant({}), fields({ boundary: among(boundaries) }), fields({ fill: among(fills) }));

/** The same for `rolling` on k axes, where each may have a boundary of its own, or a missing outside. */
export const outsidesOf = (k, fills = FILLS) =>
  fc.oneof(
    outsides(BOUNDARIES, fills),
    fields({
      boundary: perAxis(among([...BOUNDARIES, 'constant', 'missing', 'missing']), k),
      fill: maybe(among(fills)),
    }),
  );

/** The geometry of k axes, without `axis`. */
export const geometries = (k, { pad = pads(k), outside = outsidesOf(k) } = {}) =>
  fc
    .tuple(fields({ step: maybe(perAxis(between(1, 4), k)), dilation: maybe(perAxis(between(1, 3), k)), pad }), outside)
    .map(([placement, beyond]) => ({ ...placement, ...beyond }));

/** `minPeriods` as a share of a window's cells, for `periodsFor`. */
export const shares = maybe(among([0, 0, 0.3, 0.6, 0.99]));
export const periodsFor = (share, cells) => (share === undefined ? undefined : Math.floor(share * cells) + 1);

/** Descriptions for `labelsOf`. */
export const groupings = (most = 4) =>
  fields({ count: between(1, most), isAdjacent: fc.boolean(), areStrings: fc.boolean(), seed: anySeed });

/** The parameters of the reducers that have any. */
export const parameters = fields({
  ddof: maybe(between(0, 3)),
  q: fc.oneof(
    among([0, 0.25, 0.5, 0.9, 1]),
    between(0, 1000).map((n) => n / 1000),
  ),
  method: maybe(among(['linear', 'lower', 'higher', 'midpoint', 'nearest'])),
  ties: maybe(among(['average', 'min', 'max'])),
  pct: maybe(fc.boolean()),
});
