// The index of docs/api.md, against the built package.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as nd from 'ndwindow';
import { openFile } from 'ndwindow/node';
import ts from 'typescript';
import { nodesOf, pages, root, sectionOf, textOf } from './pages.js';

/** Each entry is "[`name`](link), `Type`, `Type`: a few words". */
const entries = nodesOf(sectionOf(join('docs', 'api.md'), 'a-to-z'), 'listItem').map((item) => {
  const [, names, about] = /^(.*?): (.*)$/s.exec(textOf(item));
  const [name, ...types] = names.split(/,\s+/);
  return { name, types, about, url: nodesOf(item, 'link')[0].url };
});

const keyOf = (name) => name.replace('.', '').toLowerCase();

/** The values and types in the declarations of each entry point, by its path: '', '/utils' and so on. */
function declaredExports() {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const files = Object.entries(exports)
    .filter(([path]) => path !== './package.json')
    .map(([path, targets]) => [path.slice(1), join(root, (targets.import ?? targets.default).types)]);
  const program = ts.createProgram(
    files.map(([, file]) => file),
    { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
  );
  const checker = program.getTypeChecker();
  const namesIn = (file) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return new Map(files.map(([path, file]) => [path, namesIn(file).map(({ name }) => name)]));
}

const exported = declaredExports();

test('the index has every export of every entry point once, and no other', () => {
  const listed = entries.flatMap(({ name, types }) => [name, ...types]).filter((name) => !name.startsWith('.'));
  expect(exported.get('')).toEqual(expect.arrayContaining(Object.keys(nd)));
  expect(listed.sort()).toEqual([...new Set([...exported.values()].flat())].sort());
});

test.each([...exported.keys()].filter(Boolean))('the index marks just the exports of ndwindow%s as such', (path) => {
  const marked = entries.filter(({ about }) => about.includes(path));
  const own = exported.get(path);
  const isOwn = ({ name, types }) => [name, ...types].some((each) => own.includes(each));
  expect(marked).toEqual(entries.filter(isOwn));
});

test('the index is in alphabetical order', () => {
  const keys = entries.map(({ name }) => keyOf(name));
  expect(keys).toEqual(keys.toSorted());
});

test('a type stands only beside a name that it begins with, where a reader would look', () => {
  const strays = entries.flatMap(({ name, types }) => types.filter((type) => !keyOf(type).startsWith(keyOf(name))));
  expect(strays).toEqual([]);
});

test('the index has every method of what the functions give, and no member that they lack', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'ndwindow-index-'));
  writeFileSync(join(folder, 'x.npy'), nd.toNpy([1]));
  const file = openFile(join(folder, 'x.npy'));
  file.close();
  rmSync(folder, { recursive: true });

  const x = [1, 2, 3];
  const results = [
    file,
    await nd.openSource(new Blob([nd.toNpy(x)])),
    nd.arena(8),
    nd.array(x),
    nd.batches(x, { batchSize: 1, seqLength: 1 }),
    nd.buckets(x, x, { every: 1 }),
    nd.ewm(x, { span: 2 }),
    nd.expanding(x),
    nd.foldStream(2),
    nd.liveEwm({ span: 2 }),
    nd.liveWindow({ span: 2 }),
    nd.paddedBatches([x], { batchSize: 1 }),
    nd.ragged([x]),
    nd.rolling(x, 2),
    nd.rollingBy(x, x, 2),
    nd.rollingByStream(2, 'sum'),
    nd.rollingStream(2, 'sum'),
    nd.samples(x, { inputLength: 1 }),
    nd.stitcher([3]),
    nd.tokenizer(),
    nd.windowStream(2),
  ];
  const methods = results.flatMap((result) => {
    const prototype = Object.getPrototypeOf(result);
    const inherited = prototype === Object.prototype ? [] : Object.getOwnPropertyNames(prototype);
    return [...Object.keys(result), ...inherited].filter(
      (key) => key !== 'constructor' && typeof result[key] === 'function',
    );
  });
  const listed = entries.filter(({ name }) => name.startsWith('.')).map(({ name }) => name.slice(1));
  expect(methods.filter((name) => !listed.includes(name))).toEqual([]);
  expect(listed.filter((name) => !results.some((result) => name in result))).toEqual([]);
});

test('each function and method links to a section that shows it', () => {
  const astray = entries.filter(({ name, url }) => {
    if (/^[A-Z]/.test(name)) return false;
    const [file, anchor] = url.split('#');
    const section = anchor ? sectionOf(join('docs', file), anchor) : pages.get(join('docs', file));
    return !nodesOf(section, 'inlineCode').some(({ value }) => value.split(/\W+/).includes(name.replace('.', '')));
  });
  expect(astray.map(({ name }) => name)).toEqual([]);
});
