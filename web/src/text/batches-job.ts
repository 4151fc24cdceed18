import { packRows, paddedBatches, type Ragged } from 'ndwindow';
import type { Progress } from '../work/progress.js';
import { documentsOf, type Corpus } from './documents.js';
import { tokensOf } from './tokens.js';

/** The page shows about this many rows. */
const SHOWN_ROWS = 24;

export type Layout =
  | { kind: 'padded'; options: { batchSize: number; maxLength: number; fill: number } }
  | { kind: 'packed'; length: number; options: { strategy?: 'bestFit'; fill: number } };

/** Rows of ids, and for each cell the index of its document, or −1 in padding. */
interface Block {
  ids: number[][];
  docs: number[][];
}

interface LaidOut {
  /** Batches, or packed sequences. */
  count: number;
  shownCount: number;
  cells: number;
  /** The cells that are not padding. */
  kept: number;
  blocks: Block[];
}

/** null is padding. */
export type ShownRow = ({ id: number; token: string; doc: number; title: string } | null)[];

export interface Batched extends Omit<LaidOut, 'blocks'> {
  tokens: number;
  shown: ShownRow[][];
  code: string[];
}

function padded(ids: Ragged, { options }: Layout & { kind: 'padded' }): LaidOut {
  const batches = paddedBatches(ids, options);
  const blocks: Block[] = [];
  let [cells, kept] = [0, 0];
  for (const { values, lengths, rows } of batches) {
    cells += values.size;
    kept += lengths.reduce((sum, length) => sum + length, 0);
    if (blocks.length * options.batchSize >= SHOWN_ROWS) continue;
    const block = values.toArray() as number[][];
    blocks.push({ ids: block, docs: block.map((row, i) => row.map((_, j) => (j < lengths[i] ? rows[i] : -1))) });
  }
  return { count: batches.length, shownCount: blocks.length, cells, kept, blocks };
}

function packed(ids: Ragged, { length, options }: Layout & { kind: 'packed' }): LaidOut {
  const { values, rows } = packRows(ids, length, options);
  const count = values.shape[0];
  const shownCount = Math.min(count, SHOWN_ROWS);
  const [shownIds, docs] = [values, rows].map((all) => all.slice([0, shownCount]).toArray() as number[][]);
  const blocks = count === 0 ? [] : [{ ids: shownIds, docs }];
  return { count, shownCount, cells: values.size, kept: ids.values.size, blocks };
}

export function batchDocuments({ corpus, layout }: { corpus: Corpus; layout: Layout }, progress: Progress): Batched {
  progress('Finding tokens');
  const { docs, titleOf, code } = documentsOf(corpus);
  const { ids, vocabulary, code: tokenizing } = tokensOf(docs, undefined, progress);
  progress('Filling batches');
  const { blocks, ...counts } = layout.kind === 'padded' ? padded(ids, layout) : packed(ids, layout);
  const shown = blocks.map((block) =>
    block.docs.map((row, i) =>
      row.map((doc, j) => {
        const id = block.ids[i][j];
        return doc < 0 ? null : { id, token: vocabulary[id], doc, title: titleOf(doc) };
      }),
    ),
  );
  return { ...counts, tokens: ids.values.size, shown, code: [...code, ...tokenizing] };
}
