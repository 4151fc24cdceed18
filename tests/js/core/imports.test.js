// Imports point one way, in the TypeScript and in the C++.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const root = fileURLToPath(new URL('../../..', import.meta.url));

/** From the bottom up. A folder may import those before it. */
const SCRIPT_LAYERS =
  'schema check calendar items layout core array arena npy source window fold tiles batch rows text rolling live stream parallel file utils';
const CORE_LAYERS = 'simd array window fold batch rows text rolling stream npy utils api';

/** For each file below `folder`, the files there that it imports. */
function graphOf(folder, extension, importsOf) {
  const files = readdirSync(join(root, folder), { recursive: true }).filter((name) => extension.test(name));
  const targets = (file) => importsOf(readFileSync(join(root, folder, file), 'utf8'), file);
  return new Map(files.map((file) => [file, targets(file).filter((target) => files.includes(target))]));
}

const script = graphOf('bindings/js', /\.ts$/, (text, file) =>
  ts
    .preProcessFile(text)
    .importedFiles.map(({ fileName }) => relative('.', join(dirname(file), fileName)).replace(/js$/, 'ts')),
);
const core = graphOf('src', /\.[ch]pp$/, (text) => Array.from(text.matchAll(/#include "(.*)"/g), ([, name]) => name));

/** What is left once the files that import nothing have been taken away, again and again. */
function filesAboveCircles(graph) {
  const left = new Set(graph.keys());
  for (let before = Infinity; left.size < before;) {
    before = left.size;
    for (const file of left) if (!graph.get(file).some((target) => left.has(target))) left.delete(file);
  }
  return [...left];
}

test.each([
  ['TypeScript', script],
  ['C++', core],
])('no imports of the %s run in a circle, those of types included', (_, graph) => {
  expect([...graph.values()].flat().length).toBeGreaterThan(graph.size);
  expect(filesAboveCircles(graph)).toEqual([]);
});

test.each([
  ['TypeScript', script, SCRIPT_LAYERS, []],
  ['C++', core, CORE_LAYERS, ['simd.hpp imports array/saturate.hpp']],
])('no folder of the %s imports one above it', (_, graph, layers, exceptions) => {
  const folders = layers.split(' ');
  // The entry points stand above all folders.
  const heightOf = (file) =>
    /^(index|node|utils|(parallel|worker)(-node)?)\.ts$/.test(file) ? Infinity : folders.indexOf(file.split(/[/.]/)[0]);
  expect([...graph.keys()].filter((file) => heightOf(file) === -1)).toEqual([]);
  const upwards = [...graph].flatMap(([file, targets]) =>
    targets.filter((target) => heightOf(target) > heightOf(file)).map((target) => `${file} imports ${target}`),
  );
  expect(upwards).toEqual(exceptions);
});
