import { batches, samples, type ArraySource, type Batch, type DType } from 'ndwindow';
import type { Progress } from '../work/progress.js';
import { explain, open, openEither, type Origin, type RawLayout } from './open.js';

export interface TokenFile {
  /** Differs for each opening. A `File` is copied on its way to the Worker, so it cannot be recognised itself. */
  id: number;
  origin: Origin;
  /** Absent for .npy. */
  raw?: RawLayout;
}

export type Order =
  | { kind: 'batches'; options: { batchSize: number; seqLength: number; wrap?: 'stream' | 'none' } }
  | {
      kind: 'samples';
      options: Record<'inputLength' | 'targetLength' | 'shift' | 'step' | 'batchSize' | 'seed', number> & {
        shuffle: true;
      };
    };

export interface ShownRow {
  /** Where in the file its x starts, in tokens. */
  start: number;
  /** As text, since an id may be a bigint. */
  x: string[];
  y: string[];
  /** Whether its last y is not the token that follows in the file. */
  wraps: boolean;
}

export interface ShownBatch {
  /** Of all the batches. With none, there are no `rows`. */
  count: number;
  index: number;
  rows: ShownRow[];
}

export async function describeTokens(
  { origin, raw }: { origin: Origin; raw: RawLayout },
  progress: Progress,
): Promise<{ length: number; dtype: DType; isRaw: boolean }> {
  progress('Opening');
  const { tokens, isRaw } = await openEither(origin, raw).catch((error) => explain(error, origin));
  return { length: tokens.shape[0], dtype: tokens.dtype, isRaw };
}

/** Kept so that a step reads no header again, and notices a file that has changed. */
let opened: { id: number; tokens: ArraySource } | undefined;

function rowsOf(batch: Batch, placeOf: (row: number) => Pick<ShownRow, 'start' | 'wraps'>): ShownRow[] {
  const [x, y] = [batch.x.toArray(), batch.y.toArray()] as (number | bigint)[][][];
  return x.map((ids, row) => ({ x: ids.map(String), y: y[row].map(String), ...placeOf(row) }));
}

async function batchOf(tokens: ArraySource, { kind, options }: Order, wanted: number): Promise<ShownBatch> {
  const all = kind === 'batches' ? batches(tokens, options) : samples(tokens, options);
  const count = all.length;
  if (count === 0) return { count, index: 0, rows: [] };
  const index = Math.min(wanted, count - 1);
  const batch = (await all.at(index)) as Batch & { starts: Float64Array };
  const rows = rowsOf(batch, (row) => {
    if (kind === 'samples') return { start: batch.starts[row], wraps: false };
    const { batchSize, seqLength, wrap = 'row' } = options;
    const streamWraps = wrap === 'row' || (wrap === 'stream' && row === batchSize - 1);
    return { start: (row * count + index) * seqLength, wraps: streamWraps && index === count - 1 };
  });
  return { count, index, rows };
}

/** Reads the batch `index`, or the last if there are fewer, and no other part of the file. */
export async function readTokenBatch(
  { file, order, index }: { file: TokenFile; order: Order; index: number },
  progress: Progress,
): Promise<ShownBatch> {
  progress('Reading the batch');
  try {
    if (opened?.id !== file.id) opened = { id: file.id, tokens: await open(file.origin, file.raw) };
    return await batchOf(opened.tokens, order, index);
  } catch (error) {
    return explain(error, file.origin);
  }
}
