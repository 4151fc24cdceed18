// The rows that `batches`, `samples` and `mapTiles` take: in memory, in an open file or in a source.
import { FILE, hasBrand, SOURCE } from '../array/brand.js';
import type { Conversion } from '../array/conversion.js';
import { toRows } from '../array/input.js';
import { describe, kindOf } from '../check/describe.js';
import { isObject } from '../check/values.js';
import type { Readable, View } from '../layout/view.js';
import type { Job } from './job.js';

/** Elements that take time to arrive. The core cannot wait for them, so they are fetched into memory first. */
export interface Fetcher {
  /** Fills the row-major `target`, of the source's dtype, with the elements from position `first` on. */
  fetchInto(job: Job, target: View, first: number): Promise<void>;
}

/** The rows of a source, which are row-major. */
export type SourceRows = View<Fetcher>;
export type AnyRows = Readable | SourceRows;

export const isSource = (rows: AnyRows | undefined): rows is SourceRows =>
  rows !== undefined && 'fetchInto' in rows.base;

/** Whether this is what `openSource` takes, or an imitation of an open file. */
function needsOpening(input: unknown): boolean {
  if (!isObject(input)) return typeof input === 'string' && /^https?:|^\S*[./]\w+$/.test(input.slice(0, 256));
  return /^(?:Blob|File|FileList|URL)$/.test(kindOf(input)) || (typeof input.read === 'function' && !('data' in input));
}

/** Axis 0 is the rows. */
export function readRows(fn: string, name: string, input: unknown, conversion?: Conversion): AnyRows {
  if (hasBrand(input, FILE)) return (input[FILE] as (fn: string) => Readable)(fn);
  if (hasBrand(input, SOURCE)) return input[SOURCE] as SourceRows;
  if (needsOpening(Array.isArray(input) ? input[0] : input)) {
    throw new TypeError(
      `${fn}: ${name} must be an array, an open file or a source, got ${describe(input)}; ` +
        'await openSource(…) opens a Blob, a URL, a {size, read} of your own, or a list of them',
    );
  }
  return toRows(fn, name, input, conversion);
}
