// Putting patches back.
import { unconverted } from '../array/conversion.js';
import { realView } from '../array/input.js';
import { copyOf } from '../array/move.js';
import { wrap, type ArrayInput, type NDArray, type Out, type ResultOptions } from '../array/ndarray.js';
import { RESULT_OPTIONS, resultFor, type ResultSettings } from '../array/result.js';
import type { DTypeOf, FloatFor, PerAxis, ResultDType } from '../array/types.js';
import { describe } from '../check/describe.js';
import { readOptions, type Options } from '../check/options.js';
import { axesOf, listOf, shapeOf, windowedAxes } from '../check/values.js';
import * as kernels from '../core/kernels.generated.js';
import type { Stitching } from '../core/kernels.generated.js';
import { checkAllocatable, MAX_ELEMENTS } from '../layout/allocate.js';
import { floatFor, type DType } from '../layout/dtype.js';
import { product, sameShape, type View } from '../layout/view.js';
import { BOUNDARY_OPTIONS, readBoundaries, type Boundaries } from '../window/boundary.js';
import {
  checkColumns,
  coordinateMessages,
  placementOf,
  readAnchor,
  readCoords,
  type Anchor,
} from '../window/placement.js';
import {
  BLEND_OPTIONS,
  blankTotals,
  blendWeights,
  finishInto,
  readBlend,
  whileAdding,
  type BlendOptions,
  type GivenBlend,
} from './blend.js';

/** The options of `stitcher`: how the patches were cut, and how they combine. */
export interface StitcherOptions extends BlendOptions {
  /** The axes that the columns of `coords` stand for; by default the first k. */
  axis?: PerAxis;
  /** `'center'` by default. */
  anchor?: Anchor;
  /** Cells outside are dropped under `'constant'`, the default, and land where they were read from under the others. */
  boundary?: Boundaries;
  /** It has no effect, and is taken so that the options of `patches` serve here too. */
  fill?: number | bigint;
}

/** The options of `stitch`. */
export interface StitchOptions<D extends DType = DType, O extends Out = Out>
  extends StitcherOptions, ResultOptions<D, O> {}

/** A stitch in progress. It holds running totals of the result's size, and no patch. */
export interface Stitcher {
  /** Adds patches, `[n, ...]`, at the rows of `coords`. After an error nothing has been added. */
  add(p: ArrayInput, coords: ArrayInput): this;
  /** The result so far: float32 if all patches were, else float64. More may be added afterwards. */
  finish<D extends DType = never, O extends Out = never>(
    options?: ResultOptions<D, O>,
  ): NDArray<ResultDType<'float32' | 'float64', D, O>>;
}

const STITCHER_OPTIONS = ['axis', 'anchor', ...BOUNDARY_OPTIONS, ...BLEND_OPTIONS] as const;
const STITCH_OPTIONS = [...STITCHER_OPTIONS, ...RESULT_OPTIONS] as const;

/** The running totals of a stitch. They are allocated at the first patch. */
class Totals {
  readonly #fn: string;
  readonly #shape: number[];
  readonly #anchor: Anchor;
  readonly #blend: GivenBlend;
  /** A list of boundaries that came without `axis`. It is for the first axes, and `coords` must have as many columns. */
  readonly #listed: readonly unknown[] | undefined;
  /** Without the `axis` option, the first patches decide them. */
  #axes: number[] | undefined;
  #state: Stitching | undefined;
  #dtype: DType | undefined;
  /** Whether a term has been added that is large enough to overflow a total. */
  #mayOverflow = false;

  constructor(fn: string, shape: unknown, settings: Options<(typeof STITCHER_OPTIONS)[number]>) {
    this.#fn = fn;
    this.#shape = shapeOf(fn, 'shape', shape);
    checkAllocatable(fn, 'float64', this.#shape);
    this.#axes = settings.axis === undefined ? undefined : axesOf(fn, 'axis', settings.axis, this.#shape.length);
    this.#anchor = readAnchor(fn, settings.anchor);
    const { boundary } = settings;
    if (this.#axes === undefined && Array.isArray(boundary))
      this.#listed = listOf(fn, 'boundary', boundary, (_, __, entry) => entry);
    const blend = readBlend(fn, settings, 'mean', this.#axes ?? this.#listed?.map((_, axis) => axis));
    this.#blend = typeof blend.weights === 'object' ? { ...blend, weights: copyOf(fn, blend.weights) } : blend;
  }

  /** Gives the coordinates as they were read. */
  add(patches: View, given: unknown): View {
    const [fn, shape] = [this.#fn, this.#shape];
    const coords = readCoords(fn, given, this.#axes);
    const axes = windowedAxes(fn, this.#axes, coords.shape[1], shape.length);
    checkColumns(fn, coords, axes);
    const extent = patches.shape.slice(1);
    const expected = [coords.shape[0], ...shape.map((length, axis) => (axes.includes(axis) ? extent[axis] : length))];
    const isEmpty = coords.shape[0] === 0 && patches.shape[0] === 0;
    if (!isEmpty && !sameShape(patches.shape, expected)) {
      const spelled = expected.map((length, axis) => (axes.includes(axis - 1) ? 'size' : length)).join(', ');
      throw new RangeError(
        `${fn}: p must have shape [${spelled}], a patch for each row of coords, got ${describe(patches.shape)}`,
      );
    }
    // An empty batch decides the dtype only until there is a patch.
    const keepsDType = this.#state !== undefined && (isEmpty || this.#dtype === 'float64');
    if (!isEmpty) {
      readBoundaries(fn, this.#listed, axes);
      if (product(extent) > MAX_ELEMENTS)
        throw new RangeError(`${fn}: a patch of shape ${describe(extent)} is over the limit of 2^32 - 1 elements`);
      const state = this.#state ?? blankTotals(fn, this.#blend, shape, axes);
      const sizes = axes.map((axis) => extent[axis]);
      const blend = whileAdding(this.#blend, blendWeights(fn, this.#blend, axes, sizes, extent.length));
      const placement = placementOf(coords, axes, this.#anchor, extent);
      if (kernels.stitchAdd(fn, patches, placement, blend, state, coordinateMessages(coords))) this.#mayOverflow = true;
      this.#state = state;
      this.#axes = axes;
    }
    if (!keepsDType) this.#dtype = floatFor(patches.dtype);
    return coords;
  }

  finish(settings: ResultSettings, inputs: readonly View[]): View {
    const out = resultFor(this.#fn, settings, this.#dtype ?? 'float64', this.#shape, inputs);
    const state = this.#state ?? blankTotals(this.#fn, this.#blend, this.#shape, []);
    return finishInto(this.#fn, this.#blend, state, this.#mayOverflow, out);
  }
}

/**
 * Puts patches back into an array of `shape`, at the coordinates that `patches` cut them from. Overlaps are averaged
 * unless `reduce` says otherwise.
 * @example stitch(tiles, coords, image.shape, { weights: 'gaussian' })
 */
export function stitch<X extends ArrayInput, D extends DType = never, O extends Out = never>(
  p: X,
  coords: ArrayInput,
  shape: number | readonly number[],
  options?: StitchOptions<D, O>,
): NDArray<ResultDType<FloatFor<DTypeOf<X>>, D, O>> {
  const settings = readOptions('stitch', options, STITCH_OPTIONS);
  const patches = realView('stitch', 'p', p, unconverted(settings.dtype));
  const totals = new Totals('stitch', shape, settings);
  return wrap(totals.finish(settings, [patches, totals.add(patches, coords)]));
}

/**
 * `stitch`, piece by piece: `add(p, coords)` any number of times, then `finish()`. Its memory does not grow with the
 * number of patches.
 */
export function stitcher(shape: number | readonly number[], options?: StitcherOptions): Stitcher {
  const fn = 'stitcher';
  const totals = new Totals(fn, shape, readOptions(fn, options, STITCHER_OPTIONS));
  const handle: Stitcher = {
    add(p, coords) {
      totals.add(realView(fn, 'p', p), coords);
      return handle;
    },
    finish: (result) => wrap(totals.finish(readOptions(fn, result, RESULT_OPTIONS), [])),
  };
  return handle;
}
