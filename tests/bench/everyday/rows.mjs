// Rows of unequal length, made ready for a model.
import { tokenRows } from '../inputs.mjs';

const [CLS, SEP] = [101, 102];
const BATCH_SIZE = 32;
const FOR_BERT = { prefix: [CLS], suffix: [SEP], dtype: 'int64', mask: 'int64' };

const valuesAndMask = ({ values, mask }) => [values.data, mask.data];

function padForBert(batch) {
  const width = Math.max(...batch.map((row) => row.length)) + 2;
  const values = new BigInt64Array(batch.length * width);
  const mask = new BigInt64Array(values.length);
  batch.forEach((row, i) => {
    let o = i * width;
    values[o++] = BigInt(CLS);
    for (let j = 0; j < row.length; j++) values[o++] = BigInt(row[j]);
    values[o++] = BigInt(SEP);
    mask.fill(1n, i * width, o);
  });
  return [values, mask];
}

const inBatches = (all) =>
  Array.from({ length: Math.ceil(all.length / BATCH_SIZE) }, (_, k) => all.slice(k * BATCH_SIZE, (k + 1) * BATCH_SIZE));

function flatten(lists) {
  const offsets = new Int32Array(lists.length + 1);
  lists.forEach((row, i) => (offsets[i + 1] = offsets[i] + row.length));
  const values = new Int32Array(offsets.at(-1));
  lists.forEach((row, i) => values.set(row, offsets[i]));
  return [values, offsets];
}

function pack(source, offsets, length) {
  const size = Math.ceil(source.length / length) * length;
  const values = new Int32Array(size);
  const owners = new Int32Array(size).fill(-1, source.length);
  const positions = new Int32Array(size);
  values.set(source);
  for (let row = 0; row + 1 < offsets.length; row++) {
    owners.fill(row, offsets[row], offsets[row + 1]);
    for (let i = offsets[row], position = 0; i < offsets[row + 1]; i++) {
      if (i % length === 0) position = 0;
      positions[i] = position++;
    }
  }
  return [values, owners, positions];
}

export const rows = {
  'rows-ragged': {
    about: '`ragged` of 20k lists of up to 100 ids',
    prepare(nd) {
      const lists = tokenRows(20000, 100);
      return {
        plain: () => flatten(lists),
        ours() {
          const { values, offsets } = nd.ragged(lists, { dtype: 'int32' });
          return [values.data, offsets];
        },
      };
    },
  },
  'rows-pad': {
    about: '`padRows` of 200 batches of 32 lists of up to 128 ids, into int64 with a mask',
    prepare(nd) {
      const all = inBatches(tokenRows(200 * BATCH_SIZE, 128));
      return {
        plain: () => all.map(padForBert),
        ours: () => all.map((batch) => valuesAndMask(nd.padRows(batch, FOR_BERT))),
      };
    },
  },
  'rows-batches': {
    about: '`paddedBatches` of the same lists, sorted by length',
    prepare(nd) {
      const lists = tokenRows(200 * BATCH_SIZE, 128);
      return {
        plain: () => inBatches(lists.toSorted((a, b) => a.length - b.length)).map(padForBert),
        ours: () => nd.paddedBatches(lists, { batchSize: BATCH_SIZE, ...FOR_BERT }).map(valuesAndMask),
      };
    },
  },
  'rows-pack': {
    about: '`packRows` of 4,000 rows of up to 1,000 ids into sequences of 1,024',
    prepare(nd) {
      const documents = nd.ragged(tokenRows(4000, 1000), { dtype: 'int32' });
      return {
        plain: () => pack(documents.values.data, documents.offsets, 1024),
        ours() {
          const packed = nd.packRows(documents, 1024);
          return [packed.values.data, packed.rows.data, packed.positions.data];
        },
      };
    },
  },
};
