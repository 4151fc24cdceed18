import { elementAt } from '../array/elements.js';
import { realView } from '../array/input.js';
import { denseAs } from '../array/move.js';
import type { ArrayInput, Nested } from '../array/ndarray.js';
import { entriesInRows, type RaggedRows } from '../array/ragged-rows.js';
import { asRaggedRows, mapRows, toRaggedRows, wrapRagged, type Ragged } from '../array/ragged.js';
import { describe, wrongKind } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { isList } from '../check/values.js';
import { isStoredAsBits } from '../layout/dtype.js';
import { checkIntact, entriesOf, sameShape, type View } from '../layout/view.js';
import { checkTokenLists } from './limits.js';

const FN = 'decode';

/** Rows of unequal length are taken as ragged. */
function asRows(name: string, input: unknown): RaggedRows | undefined {
  const first: unknown = Array.isArray(input) ? input[0] : undefined;
  const isUneven =
    isList(first) && (input as unknown[]).findIndex((row) => !isList(row) || row.length !== first.length) !== -1;
  return isUneven ? toRaggedRows(FN, name, input) : asRaggedRows(FN, name, input);
}

/** Refuses nested lists of this shape, cut into `rows` more lists along axis 0, if they are over the limit. */
function checkResultSize(shape: readonly number[], rows = 0): void {
  let lists = rows;
  let tokens = shape[0] ?? 1;
  for (let axis = 1; axis < shape.length; tokens *= shape[axis++]) lists += tokens;
  checkTokenLists(FN, tokens, lists);
}

function decodeView(ids: View, vocabulary: readonly unknown[], mask: View | undefined): unknown {
  const { shape, strides } = ids;
  if (mask !== undefined && !sameShape(mask.shape, shape)) {
    throw new RangeError(`${FN}: mask must have the shape of ids, ${describe(shape)}, got ${describe(mask.shape)}`);
  }
  checkResultSize(shape);
  checkIntact(FN, ids);
  const flags = mask && entriesOf(denseAs(FN, mask, isStoredAsBits(mask.dtype) ? 'float32' : mask.dtype));
  let cell = 0;

  /** Takes the cells in row-major order, and gives undefined for one that is masked. */
  function nextToken(position: number): string | undefined {
    if (flags !== undefined && Number(flags[cell++]) === 0) return undefined;
    const id = elementAt(ids, position);
    const index = typeof id === 'object' ? NaN : Number(id);
    if (!(Number.isInteger(index) && index >= 0 && index < vocabulary.length)) {
      throw new RangeError(
        `${FN}: ids holds ${describe(id)}, but the vocabulary has ${vocabulary.length} tokens; give mask to leave padding out`,
      );
    }
    const token = vocabulary[index];
    if (typeof token !== 'string') throw wrongKind(FN, `vocabulary[${index}]`, 'a string', token);
    return token;
  }

  /** Each list is made at its full length, since one that grows takes over twice its memory on the way. */
  function listAt(axis: number, start: number): unknown[] {
    const list = new Array<unknown>(shape[axis]);
    let kept = 0;
    for (let i = 0; i < shape[axis]; i++) {
      const position = start + i * strides[axis];
      const entry = axis === shape.length - 1 ? nextToken(position) : listAt(axis + 1, position);
      if (entry !== undefined) list[kept++] = entry;
    }
    if (kept < list.length) list.length = kept;
    return list;
  }

  return shape.length === 0 ? nextToken(ids.offset) : listAt(0, ids.offset);
}

/**
 * The tokens of `ids`, as nested strings in the same shape, less the cells where `mask` is 0.
 * @example decode(cut.windows, vocabulary, { mask: cut.mask })
 */
export function decode(
  ids: ArrayInput | Ragged,
  vocabulary: readonly string[],
  options?: { mask?: ArrayInput | Ragged },
): Nested<string> {
  const { mask } = readOptions(FN, options, ['mask']);
  if (!Array.isArray(vocabulary)) throw wrongKind(FN, 'vocabulary', 'a list of strings', vocabulary);
  const rows = asRows('ids', ids);
  if (rows === undefined) {
    return decodeView(
      realView(FN, 'ids', ids),
      vocabulary,
      mask === undefined ? undefined : realView(FN, 'mask', mask),
    ) as Nested<string>;
  }
  const masks = mask === undefined ? undefined : wrapRagged(toRaggedRows(FN, 'mask', mask));
  if (masks !== undefined && masks.length !== rows.offsets.length - 1) {
    throw new RangeError(`${FN}: mask must have the ${rows.offsets.length - 1} rows of ids, got ${masks.length}`);
  }
  checkResultSize(entriesInRows(rows).shape, rows.offsets.length - 1);
  return mapRows(
    FN,
    rows,
    (row, i) => decodeView(row, vocabulary, masks && realView(FN, 'mask', masks.at(i))) as Nested<string>,
  );
}
