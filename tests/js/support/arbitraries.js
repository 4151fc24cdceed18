// The inputs that property tests draw.
import fc from 'fast-check';
import { DTYPES, isComplex, REAL_DTYPES } from './dtypes.js';
import { BOUNDARIES, PAD_NAMES } from './geometry.js';
import { LAYOUTS } from './layouts.js';
import { upTo } from './tensor.js';
import { SEAM_TILE_BYTES, setTileBytes, withTileBytes } from './tiles.js';
import { wildTensor } from './values.js';

/** For a longer search, set NDWINDOW_SEED to another seed and NDWINDOW_EFFORT to a factor on the number of runs. */
const SEED = Number(process.env.NDWINDOW_SEED ?? 1);
const EFFORT = Number(process.env.NDWINDOW_EFFORT ?? 1);

/** Tiles so small that the arrays of any property cross their seams. A failure shrinks towards the first. */
const anyTileBytes = fc.constantFrom(SEAM_TILE_BYTES, SEAM_TILE_BYTES, 4096, 256);

/** Runs `check` on seeded draws, each with tiles of a drawn size, and shrinks a failing one. */
export function forAll(arbitrary, check, runs = 200) {
  fc.assert(
    fc.property(arbitrary, anyTileBytes, (drawn, bytes) => void withTileBytes(bytes, () => check(drawn))),
    { seed: SEED, numRuns: Math.ceil(runs * EFFORT) },
  );
}

/** `forAll` for a check that gives a promise. */
export async function forAllAsync(arbitrary, check, runs = 200) {
  const property = fc.asyncProperty(arbitrary, anyTileBytes, async (drawn, bytes) => {
    setTileBytes(bytes);
    await check(drawn).finally(() => setTileBytes(SEAM_TILE_BYTES));
  });
  await fc.assert(property, { seed: SEED, numRuns: Math.ceil(runs * EFFORT) });
}

export const between = (min, max) => fc.integer({ min, max });
export const among = (values) => fc.constantFrom(...values);
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
export const listOf = (arbitrary, minLength, maxLength = minLength) => fc.array(arbitrary, { minLength, maxLength });
/** A record with the usual prototype. */
export const fields = (model) => fc.record(model, { noNullPrototype: true });
/** Draws `first`, then the fields that depend on it. */
export const withFields = (first, more) =>
  first.chain((drawn) => fields(more(drawn)).map((rest) => ({ ...drawn, ...rest })));

export const anyDType = among(DTYPES);
export const realDType = among(REAL_DTYPES);
export const anyBoundary = among(BOUNDARIES);
export const anySeed = fc.noShrink(fc.nat());

/** A dtype that `dtype` can be converted to. */
export const targetFor = (dtype) => (isComplex(dtype) ? among(DTYPES.filter(isComplex)) : anyDType);

export const anyPermutation = (length) => fc.shuffledSubarray(upTo(length), { minLength: length });

/** What `layOut` takes. */
export const anyLayout = fc.oneof(
  among(Object.values(LAYOUTS)),
  fields({ order: anyPermutation(6), steps: listOf(among([1, 1, -1, 2, -3]), 4), lead: between(0, 3) }),
);

export const anyShape = ({ minRank = 1, maxRank = 3, minLength = 0, maxLength = 7 } = {}) =>
  listOf(fc.noBias(between(minLength, maxLength)), minRank, maxRank);

/** A tensor. `fill` is `wildTensor` or `tameTensor`, and the rest is as for `anyShape`. */
export const anyTensor = ({ dtype = anyDType, fill = wildTensor, ...limits } = {}) =>
  fc.tuple(dtype, anyShape(limits), anySeed).map((drawn) => fill(...drawn));

/** `count` distinct axes in any order, some of them counted from the end. */
export const anyAxes = (rank, count) =>
  fc
    .tuple(anyPermutation(rank), listOf(fc.boolean(), count))
    .map(([axes, fromEnd]) => fromEnd.map((isNegative, k) => axes[k] - (isNegative ? rank : 0)));

/** One number for all of `count` axes, or a list. */
export const perAxis = (arbitrary, count) => fc.oneof(arbitrary, listOf(arbitrary, count));

export const anyBoundaries = (count) => perAxis(anyBoundary, count);

export function anyWidths(count, most = 9) {
  const widths = perAxis(between(0, most), count);
  return fc.oneof(widths, fields({ before: maybe(widths), after: maybe(widths) }));
}

/** The options of a geometry for `count` axes, bar `axis` and `fill`. */
export const anyGeometry = (count, mostPad = 4) =>
  fields({
    step: maybe(perAxis(between(1, 4), count)),
    dilation: maybe(perAxis(between(1, 3), count)),
    pad: fc.oneof({ arbitrary: among(PAD_NAMES), weight: 3 }, { arbitrary: anyWidths(count, mostPad), weight: 1 }),
    boundary: maybe(anyBoundary),
  });

/** `{sizes, geometry}` for windows on some axes of an array of this rank. */
export const anyWindowing = (rank) =>
  between(1, rank).chain((count) =>
    fields({
      sizes: listOf(between(1, count > 2 ? 2 : 4), count),
      geometry: withFields(anyGeometry(count), () => ({
        axis: maybe(anyAxes(rank, count)),
        boundary: maybe(anyBoundaries(count)),
      })),
    }),
  );

/** A value that fits the dtype. */
export const anyElement = (dtype) => anySeed.map((seed) => wildTensor(dtype, [], seed).values[0]);
