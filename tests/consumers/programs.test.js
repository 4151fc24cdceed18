// The package beside the libraries that its arrays go to and come from. The programs are compiled, and then run.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { runNode, temporaryFolder } from '../support/project.js';
import { compile, createProject } from './typescript.js';

const LIBRARIES = [
  '@tensorflow/tfjs',
  '@types/ndarray',
  '@types/node',
  'apache-arrow',
  'geotiff',
  'ndarray',
  'npyjs',
  'onnxruntime-common',
];
const files = readdirSync(new URL('programs', import.meta.url));
const folder = temporaryFolder();
let complaints;

beforeAll(async () => {
  createProject(folder, 'programs', LIBRARIES);
  // The other libraries' declarations are not ours to check.
  complaints = await compile(folder, files, { lib: ['es2022', 'dom'], types: ['node'], skipLibCheck: true });
});

/** The object that a program prints, filled in before the tests of the calling block. */
function outputOf(name) {
  const output = {};
  beforeAll(async () => Object.assign(output, await runNode(folder, `out/${name}.js`)));
  return output;
}

/** The casts, non-null assertions and mentions of `any` in a syntax tree. */
function escapesIn(node) {
  const isEscape =
    ts.isAssertionExpression(node) || ts.isNonNullExpression(node) || node.kind === ts.SyntaxKind.AnyKeyword;
  return isEscape ? [node.getText()] : node.getChildren().flatMap(escapesIn);
}

test('the programs type-check strictly', () => {
  expect(complaints).toEqual([]);
});

test.each(files)('%s needs no cast', (file) => {
  const text = readFileSync(join(folder, file), 'utf8');
  expect(escapesIn(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true))).toEqual([]);
  expect(text).not.toContain('@ts-');
});

describe('TensorFlow.js', () => {
  const output = outputOf('tensorflow');

  test.each(['loss', 'testLoss'])(
    'trained from samples through tf.data.generator, its %s falls every epoch',
    (name) => {
      const losses = output[name];
      expect(losses).toHaveLength(5);
      losses.slice(1).forEach((loss, epoch) => expect(loss).toBeLessThan(losses[epoch]));
      expect(losses[4]).toBeLessThan(losses[0] / 10);
    },
  );

  test("tf.signal.frame with padEnd gives the windows of pad: 'end'", () => {
    expect(output.ourFrames).toHaveLength(4);
    expect(output.ourFrames).toEqual(output.theirFrames);
  });
});

describe('ONNX Runtime', () => {
  const output = outputOf('onnx');

  test('an int64 batch becomes a Tensor without a copy', () => {
    const values = ['65524', '65525', '65526', '65530', '65531', '65532'];
    expect(output.ids).toEqual({ type: 'int64', dims: [2, 3], values, shared: true });
  });

  test('an int64 Tensor becomes an array without a copy', () => {
    expect(output.idsAgain).toEqual({ dtype: 'int64', shape: [2, 3], last: '65532', shared: true });
  });

  test('a float32 Tensor is an input with its shape', () => {
    expect(output.pooled).toEqual([65529, 65535]);
    expect(output.converted).toEqual([65527, 65528, 65529, 65533, 65534, 65535]);
  });

  test('a mask becomes a bool Tensor, which reads as uint8', () => {
    expect(output.flags).toEqual({
      dtype: 'uint8',
      values: [
        [1, 1],
        [1, 0],
      ],
    });
  });

  test('a float16 Tensor has its values, and a float16 array becomes one', () => {
    expect(output.halves).toEqual({ values: [1.5, -2.5], bits: [0x4200, 0xc500] });
  });

  test('a string Tensor is refused by name', () => {
    expect(output.strings).toMatch(/^TypeError: array: .*string/);
  });
});

describe('scijs ndarray', () => {
  const output = outputOf('scijs');

  test('a shifted, reversed and transposed view is read through its strides', () => {
    expect(output.turned).toEqual({ shape: [2, 2], values: [9, 5, 11, 7] });
  });

  test('so is one over a plain array', () => {
    expect(output.plain).toEqual([
      [1, 3],
      [2, 4],
    ]);
  });

  test('overlapping windows become an ndarray over the same memory', () => {
    expect(output.lastFrame).toEqual([6, 7]);
    expect(output.written).toEqual([-5, -5]);
  });
});

describe('Apache Arrow', () => {
  const output = outputOf('arrow');

  test('a list column read from IPC becomes ragged without a copy', () => {
    expect(output.rows).toEqual([[1, 2, 3], [], [4, 5], [6, 7, 8, 9]]);
    expect(output.shared).toBe(true);
  });

  test('a sliced column, whose offsets do not start at 0, keeps its rows', () => {
    expect(output.sliced).toEqual([
      [4, 5],
      [6, 7, 8, 9],
    ]);
  });

  test('its windows stay inside the rows', () => {
    expect(output.windows).toEqual({
      values: [
        [1, 2, 3],
        [6, 7, 8],
        [7, 8, 9],
      ],
      rows: [0, 3, 3],
    });
  });

  test('columns are values, times and groups', () => {
    expect(output.means).toEqual([20, 5, 20, 22]);
  });

  test('token ids become a list column', () => {
    expect(output.back).toEqual([
      [0, 1],
      [2, 3, 0, 1],
    ]);
  });
});

describe('npyjs and geotiff', () => {
  const output = outputOf('readers');

  test('their results are inputs as they come', () => {
    expect(output).toEqual({ loaded: [0, 2, 1, 3], bands: [1, 2, 3] });
  });
});

describe('two worker threads on one SharedArrayBuffer', () => {
  const output = outputOf('workers');

  test('between them see every sample once', () => {
    const expected = Array.from({ length: 101 }, (_, start) => ({
      start,
      x: [1000 + start, 1001 + start, 1002 + start],
      y: 1003 + start,
    }));
    expect(output.shards.flat().sort((a, b) => a.start - b.start)).toEqual(expected);
  });

  test('take turns in the order that one thread would see', () => {
    expect(output.shards).toEqual([0, 1].map((index) => output.whole.filter((_, place) => place % 2 === index)));
  });
});
