import { elementAt, toNested } from '../array/elements.js';
import { realView } from '../array/input.js';
import { denseAs } from '../array/move.js';
import type { ArrayInput, Nested } from '../array/ndarray.js';
import { checkPlainSize } from '../array/nested.js';
import { describe, wrongKind } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { isList } from '../check/values.js';
import { isStoredAsBits } from '../layout/dtype.js';
import { entriesOf, sameShape, type View } from '../layout/view.js';
import { asRaggedRows, mapRows, toRaggedRows, type Ragged } from '../ragged/ragged.js';
import type { RaggedRows } from '../ragged/rows.js';

const FN = 'decode';

/** Rows of unequal length are taken as ragged. */
function asRows(name: string, input: unknown): RaggedRows | undefined {
  const first: unknown = Array.isArray(input) ? input[0] : undefined;
  const isUneven =
    isList(first) && (input as unknown[]).findIndex((row) => !isList(row) || row.length !== first.length) !== -1;
  return isUneven ? toRaggedRows(FN, name, input) : asRaggedRows(FN, name, input);
}

function decodeView(ids: View, vocabulary: readonly unknown[], mask: View | undefined): unknown {
  if (mask !== undefined && !sameShape(mask.shape, ids.shape)) {
    throw new RangeError(`${FN}: mask must have the shape of ids, ${describe(ids.shape)}, got ${describe(mask.shape)}`);
  }
  checkPlainSize(FN, ids.shape);
  const flags = mask && entriesOf(denseAs(FN, mask, isStoredAsBits(mask.dtype) ? 'float32' : mask.dtype));
  let cell = 0;
  const tokens = toNested(FN, ids, (position) => {
    if (flags !== undefined && Number(flags[cell++]) === 0) return undefined;
    const id = elementAt(ids, position);
    const index = typeof id === 'object' ? NaN : Number(id);
    if (!(Number.isInteger(index) && index >= 0 && index < vocabulary.length)) {
      throw new RangeError(
        `${FN}: ids holds ${describe(id)}, but the vocabulary has ${vocabulary.length} tokens; give mask to leave padding out`,
      );
    }
    if (typeof vocabulary[index] !== 'string')
      throw wrongKind(FN, `vocabulary[${index}]`, 'a string', vocabulary[index]);
    return vocabulary[index];
  });
  const kept = (entry: unknown): unknown =>
    Array.isArray(entry) ? entry.filter((item) => item !== undefined).map(kept) : entry;
  return flags === undefined ? tokens : kept(tokens);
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
  const masks = mask === undefined ? undefined : mapRows(FN, toRaggedRows(FN, 'mask', mask), (row) => row);
  if (masks !== undefined && masks.length !== rows.offsets.length - 1) {
    throw new RangeError(`${FN}: mask must have the ${rows.offsets.length - 1} rows of ids, got ${masks.length}`);
  }
  return mapRows(FN, rows, (row, i) => decodeView(row, vocabulary, masks?.[i]) as Nested<string>);
}
