// Damaged .npy headers, through everything that reads one.
import fc from 'fast-check';
import { fromNpy, openSource } from 'ndwindow';
import { openFile } from 'ndwindow/node';
import { replyTo } from '../../support/range-server.js';
import { temporaryFolder } from '../file/folder.js';
import { among, fields, forAll, forAllAsync } from '../support/arbitraries.js';
import { anyEdits, edited } from '../support/damage.js';
import { dict, fileOf } from './files.js';

const WORDS = [...`'"()[{},:-01>O \0\xff`, '9'.repeat(20), 'True', "'shape'"];
const DATA = '000102030405060708090a0b0c0d0e0f';

/** A header of 4,086 bytes ends where the first read does. */
const anyFile = fields({
  descr: among(["'<i2'", "'<i2'", "'>i2'", "'|b1'", "'<f2'", "'<c8'"]),
  shape: among(['(2, 3)', '(2,)', '(0, 3)', '()']),
  order: among(['False', 'False', 'True']),
  length: among([0, 0, 4084, 4085, 4086, 5000]),
  version: among([1, 2]),
  edits: anyEdits(75, WORDS),
  keepsLength: fc.boolean(),
}).map(({ descr, shape, order, length, version, edits, keepsLength }) => {
  const text = dict(descr, shape, order).padEnd(length);
  if (keepsLength) return fileOf(edited(text, edits), DATA, version);
  return Buffer.from(edited(fileOf(text, DATA, version).toString('latin1'), edits), 'latin1');
});

test('fromNpy reads a damaged header or gives its own error, and never more data than there is', () => {
  const check = (bytes) => {
    let outcome;
    try {
      outcome = `${fromNpy(bytes).size <= bytes.length}`;
    } catch (error) {
      outcome = String(error);
    }
    expect(outcome).toMatch(/^true$|^(Type|Range)Error: fromNpy: /);
  };
  forAll(anyFile, check, 2000);
});

const { write } = temporaryFolder();
const READERS = {
  'a file'(bytes) {
    const file = openFile(write('data.npy', bytes));
    try {
      return file.read();
    } finally {
      file.close();
    }
  },
  'a Blob': async (bytes) => (await openSource(new File([bytes], 'data.npy'))).read(),
  async 'a URL'(body) {
    const fetch = async (_, { method, headers }) => {
      const reply = replyTo({ method, headers: { range: headers.Range } }, { body });
      return new Response(reply.body, reply);
    };
    return (await openSource('https://example.invalid/data.npy', { fetch })).read();
  },
};

/** The array, or the error without the names of the function and the file. */
async function outcomeOf(read, bytes) {
  try {
    const x = await read(bytes);
    return { dtype: x.dtype, shape: x.shape, values: x.toArray() };
  } catch ({ name, message }) {
    return `${name}: ${/^(?:fromNpy|open(?:File|Source)): (?:'[^']*data\.npy':? )?(.*)/s.exec(message)[1]}`;
  }
}

test.each(Object.keys(READERS))(
  '%s gives the array or the error that fromNpy does, unless it has no rows to read in place',
  async (kind) => {
    let arrays = 0;
    const check = async (bytes) => {
      const [got, wanted] = [await outcomeOf(READERS[kind], bytes), await outcomeOf(fromNpy, bytes)];
      if (wanted.shape && /Fortran order|big-endian/.test(got))
        return expect(bytes.toString('latin1')).toMatch(/True|>/);
      if (wanted.shape?.length === 0) return expect(got).toMatch(/^RangeError: .*axis/);
      if (wanted.dtype === 'float32' && got.dtype === 'float16') wanted.dtype = 'float16';
      expect(got).toEqual(wanted);
      if (got.shape) arrays++;
    };
    await forAllAsync(anyFile, check, 500);
    expect(arrays).toBeGreaterThan(20);
  },
);
