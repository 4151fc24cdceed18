// Calls with millions of parts, labels or groups, in a heap too small for an object for each.
import { concatenate } from 'ndwindow';
import { inSmallHeap } from '../support/small-heap.js';
import { upTo } from '../support/tensor.js';

const HEAP_MB = 48;

test('concatenate joins a generator of many small arrays', () => {
  const job = ({ concatenate }) => {
    const buffer = new Uint8Array(1);
    function* refilled() {
      for (let i = 0; i < 400_000; i++) yield buffer.fill(i);
    }
    const { data } = concatenate(refilled());
    return [data.length, data.every((value, i) => value === i % 256)];
  };
  expect(inSmallHeap(HEAP_MB, job)).toEqual([400_000, true]);
});

test('concatenate keeps the order, axis and values of thousands of parts of mixed sizes and dtypes', () => {
  const lengthOf = (i) => (i === 1500 ? 9000 : i % 3);
  const parts = upTo(4000).map((i) => ({
    data: (i % 2 ? Int16Array : Float32Array).from(Array(2 * lengthOf(i)).fill(i)),
    shape: [2, lengthOf(i)],
  }));
  const row = upTo(4000).flatMap((i) => Array(lengthOf(i)).fill(i));
  expect(concatenate(parts, { axis: 1, dtype: 'uint16' }).toArray()).toEqual([row, row]);
  const out = new Uint8ClampedArray(2 * row.length);
  concatenate(parts.values(), { axis: 1, out });
  expect([...out]).toEqual([...row, ...row].map((value) => Math.min(value, 255)));
});

test('samples takes millions of groups, and splits and regroups them', () => {
  const job = ({ arange, samples, zeros }) => {
    const rows = 2 ** 22;
    const groups = arange(rows).copy({ scale: 0.5 }).data.map(Math.floor);
    const all = samples(zeros(rows, { dtype: 'uint8' }), { inputLength: 1, targetLength: 0, groups });
    return [all.count, all.split([0.5, 0.5])[1].with({ groups }).count];
  };
  expect(inSmallHeap(HEAP_MB, job)).toEqual([2 ** 22, 2 ** 21]);
});

test.each(['Utf8', 'Dictionary'])('an Arrow %s column of millions of rows may be groups', (kind) => {
  const job = async ({ expanding, zeros }, kind) => {
    const { Dictionary, Int8, makeData, makeVector, Utf8, vectorFromArray } = await import('apache-arrow');
    const rows = kind === 'Utf8' ? 2_000_000 : 8_000_000;
    const text = () => ({
      type: new Utf8(),
      valueOffsets: new Int32Array(rows + 1).map((_, i) => 2 * i),
      data: new Uint8Array(2 * rows).fill(97),
    });
    const codes = () => ({
      type: new Dictionary(new Utf8(), new Int8()),
      data: new Int8Array(rows),
      dictionary: vectorFromArray(['a'], new Utf8()),
    });
    const groups = makeVector(makeData({ length: rows, ...(kind === 'Utf8' ? text() : codes()) }));
    return (
      expanding(zeros(rows, { dtype: 'uint8' }), { groups })
        .count()
        .get(-1) === rows
    );
  };
  expect(inSmallHeap(HEAP_MB, job, kind)).toBe(true);
});

test('a label too many is refused', () => {
  const job = ({ arange, rolling }) => rolling(new Uint8Array(2 ** 24 + 1), 1, { groups: arange(2 ** 24 + 1) });
  expect(inSmallHeap(HEAP_MB, job)).toBe('RangeError: rolling: groups is over the limit of 2^24 different labels');
});
