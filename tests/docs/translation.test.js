// Both sides of each row under "Calls" in docs/translation.md, on the inputs that record_python.py drew.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import * as ndwindow from 'ndwindow';
import { nodesOf, sectionOf, textOf } from './pages.js';

const { inputs, results } = JSON.parse(readFileSync(new URL('python-results.json', import.meta.url), 'utf8'));

/** Evaluates a call among these names and the inputs, each passed through `convert`. */
function evaluate(call, names, convert) {
  const converted = Object.entries(inputs).map(([name, input]) => [name, convert(input)]);
  const scope = { ...names, ...Object.fromEntries(converted) };
  return new Function(...Object.keys(scope), `return ${call};`)(...Object.values(scope));
}

function resultOf(library, call) {
  if (library !== 'TensorFlow.js') return results[call];
  const tensor = evaluate(call, { tf }, ({ data, shape }) => tf.tensor(data, shape));
  return { shape: tensor.shape, data: Array.from(tensor.dataSync()) };
}

const rows = nodesOf(sectionOf(join('docs', 'translation.md'), 'calls'), 'table').flatMap((table) => {
  const [[library], ...pairs] = table.children.map((row) => row.children.map(textOf));
  return pairs.map((pair) => [library, ...pair]);
});

// Production mode keeps TensorFlow.js from printing advice.
tf.enableProdMode();

test.each(rows)('in %s, %s equals %s', (library, theirs, ours) => {
  const expected = resultOf(library, theirs);
  const result = ndwindow.array(
    evaluate(ours, { ...ndwindow, timeZone: 'Europe/Berlin' }, (input) => ndwindow.array(input)),
  );
  // TensorFlow.js computes in float32.
  const digits = library === 'TensorFlow.js' ? 4 : 10;
  expect(result.shape).toEqual(expected.shape);
  expect(Array.from(result.copy({ dtype: 'float64' }).data)).toEqual(
    expected.data.map((value) => (value === null ? NaN : expect.closeTo(value, digits))),
  );
});
