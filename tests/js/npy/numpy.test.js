// Both directions against real NumPy: that of the Python named by NDWINDOW_PYTHON, or else of python3.
import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { array, fromNpy, toNpy } from 'ndwindow';
import { DTYPES, STORAGE } from '../support/dtypes.js';
import { expectError } from '../support/errors.js';
import { bytesOf, layOut, LAYOUTS } from '../support/layouts.js';
import { expectTensor, toTensor, upTo } from '../support/tensor.js';
import { wildTensor } from '../support/values.js';

const { NDWINDOW_PYTHON } = process.env;
const python = NDWINDOW_PYTHON ?? 'python3';
// A Python that was asked for by name must work, so that a wrong name cannot pass as a skip.
const hasNumPy = NDWINDOW_PYTHON !== undefined || spawnSync(python, ['-c', 'import numpy']).status === 0;
if (!hasNumPy)
  process.stderr.write('Skipping the checks against NumPy: set NDWINDOW_PYTHON to a Python that has it.\n');

const encoded = (storage) => bytesOf(storage).toString('base64');
const decoded = (text) => Buffer.from(text, 'base64');
const layoutOf = ({ dtype, shape, strides, offset, base }) => ({ dtype, shape, strides, offset, base: encoded(base) });

function askNumPy(jobs) {
  const script = fileURLToPath(new URL('numpy_peer.py', import.meta.url));
  return JSON.parse(execFileSync(python, [script], { input: JSON.stringify(jobs), maxBuffer: 2 ** 28 }));
}

(hasNumPy ? describe : describe.skip)('with NumPy', () => {
  const SHAPES = [[], [0], [7], [1, 5], [3, 0, 2], [3, 4], [2, 3, 4]];
  let arrays;
  let answers;

  beforeAll(() => {
    const laidOut = (dtype, shape, layouts) => layouts.map((layout) => layOut(wildTensor(dtype, shape), layout));
    arrays = [
      ...DTYPES.flatMap((dtype) => SHAPES.flatMap((shape) => laidOut(dtype, shape, Object.values(LAYOUTS)))),
      ...DTYPES.flatMap((dtype) => laidOut(dtype, [101, 91], [LAYOUTS['row-major']])),
      // These headers have every length around the point where one more block of padding is needed.
      ...upTo(64).map((i) => array([], { shape: [0, 10 ** (i % 4), ...Array(i % 15).fill(1)] })),
    ];
    const variants = [1, 2, 3].flatMap((version) =>
      ['<C', '>C', '<F', '>F'].map(([byteOrder, order]) => ({ version, byteOrder, order })),
    );
    // 13 shares no factor with the counts of layouts and shapes, so each meets each variant.
    answers = askNumPy(arrays.map((x, i) => ({ ...layoutOf(x), ...variants[i % 13], file: encoded(toNpy(x)) })));
  });

  test('toNpy writes the bytes that numpy.save does, for every dtype and layout', () => {
    arrays.forEach((x, i) =>
      expect(bytesOf(toNpy(x)).toString('latin1')).toBe(decoded(answers[i].saved).toString('latin1')),
    );
  });

  test('numpy.load reads what toNpy writes', () => {
    arrays.forEach((x, i) =>
      expect(answers[i].loaded).toEqual({ dtype: x.dtype, shape: x.shape, data: encoded(x.toTypedArray()) }),
    );
  });

  test('fromNpy reads what NumPy writes, in each version, order and byte order', () => {
    arrays.forEach((x, i) => expectTensor(fromNpy(decoded(answers[i].stored)), toTensor(x)));
  });

  test('fromNpy reads every float16 as float32, in either byte order, and bool as uint8', () => {
    const halves = { ...layoutOf(array(Uint16Array.from(upTo(65536)))), dtype: 'float16', readAs: 'float32' };
    const jobs = [
      halves,
      { ...halves, byteOrder: '>' },
      { ...layoutOf(array([true, false])), dtype: 'bool', readAs: 'uint8' },
    ];
    for (const { stored, loaded } of askNumPy(jobs)) {
      const { dtype, shape, data } = loaded;
      expectTensor(fromNpy(decoded(stored)), {
        dtype,
        shape,
        values: [...new STORAGE[dtype](new Uint8Array(decoded(data)).buffer)],
      });
    }
  });

  test("fromNpy knows NumPy's .npz for what it is", () => {
    expectError(() => fromNpy(decoded(answers[0].zipped)), RangeError, '.npz');
  });
});
