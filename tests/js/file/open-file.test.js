import fc from 'fast-check';
import { appendFileSync, renameSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { arange, array, batches, rolling, samples, toNpy } from 'ndwindow';
import { openFile } from 'ndwindow/node';
import { groupParts, rowsOf } from '../batch/twins.js';
import {
  among,
  anyTensor,
  between,
  fields,
  forAll,
  listOf,
  maybe,
  targetFor,
  withFields,
} from '../support/arbitraries.js';
import { expectError, testRefusals } from '../support/errors.js';
import { bytesOf, layOut } from '../support/layouts.js';
import { expectTensor, toTensor, upTo } from '../support/tensor.js';
import { temporaryFolder } from './folder.js';

const { folder, write } = temporaryFolder();
const tokens = (name, n = 12) => write(name, bytesOf(arange(n, { dtype: 'uint16' }).data));
const UINT16 = { dtype: 'uint16' };

/** A .npy file of version 1 with this header, over 24 bytes of data. */
function npy(name, descr, shape, fortranOrder = 'False') {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortranOrder}, 'shape': (${shape},), }\n`;
  const start = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, 'latin1');
  return write(name, start, Buffer.from(upTo(24)));
}

/** Gives `use` the open file, and closes it. */
function withFile(path, options, use) {
  const file = openFile(path, options);
  try {
    return use(file);
  } finally {
    file.close();
  }
}

const contentsOf = (path, options) => withFile(path, options, (file) => file.read().toArray());

/** A tensor, and how it is stored: as .npy, or raw after `offset` bytes. */
const anyStored = withFields(fields({ data: anyTensor({ minLength: 1, maxLength: 9 }) }), ({ data }) => ({
  offset: maybe(between(0, 9)),
  dtype: maybe(targetFor(data.dtype)),
  start: between(0, data.shape[0]),
}));

function withStored({ data, offset }, use) {
  const x = layOut(data);
  if (offset === undefined) return withFile(write('stored.npy', toNpy(x)), undefined, use);
  const path = write('stored.bin', Buffer.alloc(offset, 0xff), bytesOf(x.data));
  return withFile(path, { dtype: x.dtype, shape: x.shape.with(0, -1), offset }, use);
}

describe('an open file', () => {
  test('reads rows of every dtype, from a .npy or from any byte offset', () => {
    forAll(fc.tuple(anyStored, between(0, 9)), ([stored, count]) => {
      const { data, start, dtype } = stored;
      const rows = upTo(data.shape[0]).slice(start, start + count);
      withStored(stored, (file) => {
        expect([file.dtype, file.shape]).toEqual([data.dtype, data.shape]);
        expectTensor(
          file.read(start, start + rows.length, { dtype, overflow: 'clamp' }),
          rowsOf(data, rows, [rows.length], dtype),
        );
      });
    });
  });

  test('gives the batches and samples that the array gives', () => {
    forAll(
      fc.tuple(anyStored, among(['row', 'stream', 'none'])),
      ([stored, wrap]) => {
        const { dtype } = stored;
        const cut = (x) =>
          [
            ...batches(x, { batchSize: 2, seqLength: 2, wrap, dtype, overflow: 'clamp' }),
            ...samples(x, {
              inputLength: 2,
              targets: x,
              batchSize: 3,
              shuffle: true,
              seed: 1,
              skipMissing: true,
              overflow: 'clamp',
              dtype,
            }),
            ...samples(x, { inputLength: 2, shift: 2, batchSize: 4, shuffle: true, seed: 1, dtype, overflow: 'clamp' }),
          ].map(({ x, y }) => [toTensor(x), toTensor(y)]);
        expect(withStored(stored, cut)).toEqual(cut(layOut(stored.data)));
      },
      80,
    );
  });

  test.each([undefined, 'int64'])('gives long next-token samples of dtype %s as the array does', (dtype) => {
    for (const shuffle of [false, true]) {
      const options = { inputLength: 150, targetLength: 150, shift: 1, shuffle, seed: 1, dtype };
      const cut = (x) => samples(x, options).map((batch) => [batch.x.data.join(), batch.y.data.join()]);
      expect(withFile(tokens('next-token.bin', 200), UINT16, cut)).toEqual(cut(arange(200)));
    }
  });

  test('of float16 keeps that dtype, and converts by value', () => {
    const halves = array([0.5, -2, 1000, 65_504], { dtype: 'float16' });
    for (const path of [write('half.npy', toNpy(halves)), write('half.bin', bytesOf(halves.data))]) {
      withFile(path, { dtype: 'float16' }, (file) => {
        const { x, y } = samples(file, { inputLength: 3, dtype: 'float32' }).at(0);
        expect([file.dtype, file.read().toArray()]).toEqual(['float16', halves.toArray()]);
        expect([...x.data, ...y.data]).toEqual(halves.toArray());
      });
    }
  });

  test('reads more than a tile at once, also into out', () => {
    const out = new Int32Array(59_997);
    withFile(tokens('long.bin', 60_000), UINT16, (file) => file.read(3, 60_000, { out }));
    expect(out.findIndex((token, i) => token !== i + 3)).toBe(-1);
  });

  test('is one axis unless told, and may leave bytes over when its shape has no -1', () => {
    expect(contentsOf(pathToFileURL(tokens('données 1.bin')), UINT16)).toEqual(upTo(12));
    expect(contentsOf(tokens('plain.bin'), { ...UINT16, shape: [1, 2], offset: 4 })).toEqual([[2, 3]]);
  });

  test('may be empty', () => {
    withFile(write('empty.bin'), { ...UINT16, shape: [-1, 3] }, (file) => {
      expect([file.shape, file.read().shape]).toEqual([
        [0, 3],
        [0, 3],
      ]);
      expect(samples(file, { inputLength: 1 })).toHaveLength(0);
    });
  });

  test('is known as .npy by its first bytes, and takes options that agree with its header', () => {
    const path = npy('nameless', '|u1', [2, 1], 'True');
    expect(contentsOf(path, { dtype: 'uint8', shape: [-1, 1] })).toEqual([[0], [1]]);
  });

  test('that has shrunk says so, and still gives the rows that are left', () => {
    const path = tokens('shrinking.bin');
    withFile(path, UINT16, (file) => {
      const sequence = samples(file, { inputLength: 2, batchSize: 1 });
      truncateSync(path, 11);
      for (const read of [() => file.read(4, 6), () => sequence.at(-1)]) {
        expectError(read, RangeError, /shrinking.bin' has shrunk: it had 24 bytes/);
      }
      expect(sequence.at(2).y.toArray()).toEqual([[4]]);
    });
  });

  test('is closed by Symbol.dispose', () => {
    const file = openFile(tokens('disposed.bin'), UINT16);
    file[Symbol.dispose]();
    expectError(() => file.read(), TypeError, 'has been closed');
  });

  test('refuses every use after close, which may be called twice', () => {
    const file = openFile(tokens('closed.bin'), UINT16);
    const options = { batchSize: 1, seqLength: 2 };
    const [inOrder, drawn] = [batches(file, options), samples(file, { inputLength: 2 })];
    const rows = file.read(0, 2);
    file.close();
    // The next file gets the same descriptor.
    withFile(tokens('next.bin'), UINT16, (next) => {
      file.close();
      for (const use of [() => file.read(0, 0), () => inOrder.at(0), () => drawn.at(0), () => batches(file, options)]) {
        expectError(use, TypeError, /closed.bin' has been closed/);
      }
      expect(next.read(0, 2).toArray()).toEqual(rows.toArray());
    });
  });
});

describe('a list of files', () => {
  /** Files of this many rows of two tokens each, which count up from 0 through them all. */
  function shards(name, lengths) {
    let next = 0;
    return lengths.map((rows, i) => write(`${name}-${i}.bin`, bytesOf(new Uint16Array(2 * rows).map(() => next++))));
  }
  const PAIRS = { ...UINT16, shape: [-1, 2] };

  test('reads as one, across seams and empty files, and tells the rows of each', () => {
    forAll(
      fc.tuple(listOf(between(0, 4), 1, 6), between(0, 24), between(0, 24)),
      ([lengths, ...bounds]) => {
        const parts = groupParts(lengths);
        const total = parts.at(-1).stop;
        const [start, stop] = bounds.map((bound) => bound % (total + 1)).sort((a, b) => a - b);
        withFile(shards('seams', lengths), PAIRS, (file) => {
          expect([file.shape, file.ranges]).toEqual([[total, 2], parts.map((part) => [part.start, part.stop])]);
          expect([...file.read(start, stop).data]).toEqual(upTo(2 * stop).slice(2 * start));
        });
      },
      40,
    );
  });

  test('may mix .npy and raw files, whose ranges keep each sample in one', () => {
    const paths = [write('first.npy', toNpy(Uint16Array.of(7, 8, 9))), pathToFileURL(tokens('second.bin', 3))];
    const inputs = (file) => samples(file, { inputLength: 2, ranges: file.ranges }).at(0).x.data;
    expect([...withFile(paths, UINT16, inputs)]).toEqual([7, 8, 0, 1]);
  });

  test('too long to hold open names a file that has gone or been replaced since, and reads the others', () => {
    const paths = shards('many', Array(100).fill(1));
    withFile(paths, PAIRS, (file) => {
      renameSync(tokens('replacement.bin', 2), paths[1]);
      rmSync(paths[2]);
      expectError(() => file.read(1, 2), RangeError, /many-1.bin': it has been replaced/);
      expectError(() => file.read(2, 3), RangeError, /many-2.bin': there is no such file/);
      expect([...file.read(3).data]).toEqual(upTo(200).slice(6));
    });
  });

  test('too long to hold open takes a file that has grown, or been written over, for replaced', () => {
    const paths = shards('changed', Array(100).fill(1));
    utimesSync(paths[2], 0, 0);
    withFile(paths, PAIRS, (file) => {
      appendFileSync(paths[1], Buffer.alloc(4));
      writeFileSync(paths[2], Buffer.alloc(4));
      expectError(() => file.read(1, 2), RangeError, /changed-1.bin': it has been replaced/);
      expectError(() => file.read(2, 3), RangeError, /changed-2.bin': it has been replaced/);
    });
  });
});

describe('in openFile', () => {
  test("a missing file keeps Node's code", () => {
    expect(() => openFile(join(folder, 'absent'), UINT16)).toThrow(expect.objectContaining({ code: 'ENOENT' }));
  });

  const opening = (path, options) => () => contentsOf(path, options);
  const raw = tokens('raw.bin');
  const reading = (...args) => withFile.bind(undefined, raw, UINT16, (file) => file.read(...args));
  testRefusals([
    ['a missing file', opening(join(folder, 'absent'), UINT16), RangeError, "absent': there is no such file"],
    ['a folder', opening(folder, UINT16), RangeError, 'it is a folder'],
    ['a descriptor for a path', opening(3, UINT16), TypeError, 'path must be a string or a file URL, got 3'],
    ['no paths', opening([], UINT16), RangeError, 'at least one path'],
    ['a number among the paths', opening([raw, 3], UINT16), TypeError, 'paths[1] must be a string or a file URL'],
    ['a missing file in a list', opening([raw, join(folder, 'lost')], UINT16), RangeError, "lost': there is no"],
    [
      'files of two dtypes',
      opening([npy('a.npy', '<i4', [6]), npy('b.npy', '<f4', [6])]),
      RangeError,
      /b.npy' has float32 rows .*a.npy' has int32/,
    ],
    [
      'files of two row shapes',
      opening([npy('c.npy', '<i4', [2, 3]), npy('d.npy', '<i4', [3, 2])]),
      RangeError,
      "d.npy' has int32 rows of shape [2]",
    ],
    [
      'half a row in one of a list',
      opening([raw, tokens('odd.bin', 5)], { ...UINT16, shape: [-1, 2] }),
      RangeError,
      "odd.bin': shape [-1, 2]",
    ],
    [
      'views of a file',
      () => withFile(raw, UINT16, (file) => batches(file, { batchSize: 1, seqLength: 1, view: true })),
      TypeError,
      'view cannot go with a file',
    ],
    ['a raw file with no dtype', opening(raw), TypeError, 'needs dtype'],
    ['an unknown dtype', opening(raw, { dtype: 'bfloat16' }), RangeError, "got 'bfloat16'"],
    ['an unknown option', opening(raw, { mode: 'r' }), TypeError, "unknown option 'mode'"],
    [
      'half an element',
      opening(raw, { ...UINT16, offset: 1 }),
      RangeError,
      "23 bytes after offset 1, which is no multiple of uint16's 2",
    ],
    ['half a row', opening(raw, { ...UINT16, shape: [-1, 5] }), RangeError, /\[-1, 5\]/],
    ['a shape larger than the file', opening(raw, { ...UINT16, shape: [5, 3] }), RangeError, /\[5, 3\]/],
    ['a shape of rank 0', opening(raw, { ...UINT16, shape: [] }), RangeError, 'rank 0'],
    ['an offset past the end', opening(raw, { ...UINT16, offset: 26 }), RangeError, 'from 0 to 24, got 26'],
    ['a .npy in Fortran order', opening(npy('f.npy', '<i4', [2, 3], 'True')), RangeError, 'Fortran order'],
    ['a big-endian .npy', opening(npy('big.npy', '>i4', [6])), RangeError, 'big-endian'],
    ['a .npy of objects', opening(npy('objects.npy', '|O', [3])), TypeError, 'object dtype'],
    ['a .npy that claims too much', opening(npy('short.npy', '<f8', [4])), RangeError, 'truncated'],
    ['a .npy cut off in its header', opening(write('cut.npy', toNpy([1]).slice(0, 20))), RangeError, 'truncated'],
    ['a .npy of another dtype', opening(npy('i4.npy', '<i4', [6]), UINT16), RangeError, 'of int32, but dtype'],
    ['a .npy of another shape', opening(npy('six.npy', '<i4', [6]), { shape: [2, 3] }), RangeError, 'of shape [6]'],
    ['a .npy in name only', opening(tokens('raw.npy')), RangeError, 'not a .npy file'],
    ['an .npz', opening(write('archive', Buffer.from('PK\x03\x04 and so on'))), RangeError, '.npz'],
    ['a row past the end', reading(0, 13), RangeError, 'stop must be an integer from 0 to 12, got 13'],
    ['a stop before the start', reading(5, 4), RangeError, 'stop must be an integer from 5 to 12, got 4'],
    ['a negative start', reading(-1), RangeError, 'start must be'],
    [
      'a file given to rolling',
      () => withFile(raw, UINT16, (file) => rolling(file, 2)),
      TypeError,
      'read(start, stop)',
    ],
  ]);
});
