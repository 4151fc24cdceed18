// A user's bundle holds what its calls need, and little else.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import * as main from 'ndwindow';
import * as utils from 'ndwindow/utils';
import { run } from '../support/project.js';
import { packedProject, tool } from './install.js';

const { folder } = packedProject();

/** The inputs of the calls. This and they also run from their source text, so they may use nothing else here. */
const inputs = () => {
  const series = Array.from({ length: 300 }, (_, i) => (i * 37) % 101);
  return {
    series,
    times: series.map((_, i) => 2 * i),
    groups: series.map((value) => value % 3),
    image: { data: Uint8Array.from(series), shape: [15, 20] },
    rows: [[1, 2, 3], [], [4], [5, 6, 7, 8, 9]],
    /** What each reducer that needs no argument gives. */
    reduced: (windowing) =>
      Object.keys(windowing)
        .filter((name) => typeof windowing[name] === 'function' && !/apply|dot|quantile/.test(name))
        .map((name) => (/cov|corr/.test(name) ? windowing[name](series) : windowing[name]())),
  };
};

/** A use of each export, which is given nothing else of the package. */
const CALLS = {
  NDArray: (NDArray) => [] instanceof NDArray,
  arange: (arange) => arange(0, 1, 0.25, { dtype: 'float16' }).copy({ scale: 2 }),
  arena: (arena, { series }) => arena(4096).array(series, { dtype: 'int16' }).copy({ scale: 2 }),
  array: (array, { image }) => array(image, { dtype: 'float16' }).transpose().copy(),
  batches: (batches, { series }) => [...batches(series, { batchSize: 2, seqLength: 50, dtype: 'int64' })],
  buckets: (buckets, { series, times, groups, reduced }) => reduced(buckets(series, times, { every: 90, groups })),
  chunks: (chunks) => [...chunks('abc', 2)],
  concatenate: (concatenate, { rows }) => concatenate(rows, { dtype: 'uint8' }),
  decode: (decode) => decode([1, 0], ['a', 'b']),
  diff: (diff, { series, groups }) => diff(series.map(BigInt), 2, { groups, missing: 37, dtype: 'int64', empty: 0 }),
  ewm: (ewm, { series, times, groups, reduced }) => reduced(ewm(series, { halfLife: 9, times, groups, missing: 37 })),
  expanding: (expanding, { series, groups, reduced }) => reduced(expanding(series, { groups })),
  fold: (fold, { image }) => fold(image, [34], { weights: 'hann', reduce: 'mean' }),
  foldStream: (foldStream, { image }) => foldStream(20, { step: 5, weights: 'gaussian' }).push(image),
  fromNpy: (fromNpy) => {
    const header = "{'descr':'>i2','fortran_order':False,'shape':(1,)}\n";
    return fromNpy(
      Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}\x01\x02`, 'latin1'),
    );
  },
  liveEwm: (liveEwm) => [liveEwm({ span: 3 })].map((ema) => (ema.add(4), ema.add(7), ema.mean())),
  liveWindow: (liveWindow) => [liveWindow({ size: 3 })].map((live) => (live.add(4), live.add(7), live.median())),
  mapTiles: (mapTiles, { image }) => mapTiles(image, [8, 8], (tiles) => tiles, { margin: 1, weights: 'hann' }),
  openSource: async (openSource, { image }) =>
    (await openSource(new Blob([image.data]), { dtype: 'uint16' })).read(1, 9, { dtype: 'int32' }),
  packRows: (packRows, { rows }) => packRows(rows, 4, { strategy: 'bestFit' }),
  pad: (pad, { image }) => pad(image, 2, { axis: [0, 1], boundary: 'reflect' }),
  padRows: (padRows, { rows }) => padRows(rows, { prefix: [9] }),
  paddedBatches: (paddedBatches, { rows }) => [...paddedBatches(rows, { batchSize: 2, shuffle: true, seed: 1 })],
  patches: (patches, { image }) => patches(image, [[0, 19]], 3, { boundary: 'wrap' }),
  ragged: (ragged, { rows }) => ragged(rows, { dtype: 'int64' }),
  raggedWindows: (raggedWindows, { rows }) => raggedWindows(rows, 2, { pad: 'cover', mask: true }),
  roll: (roll, { series }) => roll(series, 7),
  rolling: (rolling, { series, groups, image, reduced }) => [
    [5, 90].map((size) => reduced(rolling(series, size, { groups, minPeriods: 1 }))),
    rolling(image, [5, 5], { footprint: 'disk', missing: 0, minPeriods: 1 }).apply((cells) => cells[12]),
    rolling(image, [9, 9]).median(),
    rolling(image, [3, 3]).mean({ weights: 'gaussian' }),
  ],
  rollingBy: (rollingBy, { series, groups, reduced }) => reduced(rollingBy(series, series, 9, { groups, sort: true })),
  rollingByStream: (rollingByStream, { series, times }) =>
    ['mean', 'median'].map((name) => rollingByStream(90, name)).map((s) => [s.push(series, times), s.push(1, 600)]),
  rollingStream: (rollingStream, { series }) =>
    ['std', 'median'].map((name) => rollingStream(200, name)).map((s) => [s.push(series), s.push(1), s.flush()]),
  samples: (samples, { series, groups }) =>
    samples(series, { inputLength: 2, groups: groups.sort(), shuffle: true, seed: 1, skipMissing: true }).at(0),
  shift: (shift, { image }) => shift(image, -1, { axis: 1 }),
  slide: (slide) => [...slide('abc', 2)],
  stitch: (stitch, { rows }) => stitch([rows[0], rows[0]], [1, 2], [4], { weights: 'gaussian' }),
  stitcher: (stitcher, { rows }) => stitcher([4]).add([rows[0]], [1]).finish(),
  textChunks: (textChunks) => textChunks('One. Two.', 5),
  textWindows: (textWindows) => textWindows(['a b c', 'd e'], 2),
  tileCoords: (tileCoords) => tileCoords([9, 9], [4, 4]),
  toNpy: (toNpy, { image }) => toNpy(image),
  toTransformStream: (toTransformStream) => typeof toTransformStream,
  tokenize: (tokenize) => tokenize(['a b a', 'c']),
  tokenizer: (tokenizer) => tokenizer().encode('a b '.repeat(5000)),
  windowStream: (windowStream, { series }) => windowStream(9, { step: 4, pad: 3, boundary: 'edge' }).push(series),
  windows: (windows, { image }) => windows(image, [3, 3], { pad: 'center', boundary: 'wrap' }).copy(),
  zeros: (zeros) => zeros([2, 2]),

  complexBackward: (complexBackward) =>
    complexBackward(
      (x) => x,
      (x) => x,
    )([[{ re: 1, im: 2 }], [{ re: 3, im: 4 }]], [{ re: 5, im: 6 }]),
  dtype2token: (dtype2token) => dtype2token('float32'),
  dtypeC2r: (dtypeC2r) => dtypeC2r('complex64'),
  dtypeR2c: (dtypeR2c) => dtypeR2c('float32'),
  fsign: (fsign) => fsign([{ re: 3, im: 4 }]),
  maskedConcatenate: (maskedConcatenate, { rows }) => maskedConcatenate(rows, [1, 0, 1, 0]),
  scan2csc: (scan2csc) => scan2csc([2], [4], [1], 'P'),
  takeSlice: (takeSlice, { image }) => takeSlice(image, [1, 3], 1),
  tupleProd: (tupleProd) => tupleProd([2, 3]),
  typedRandn: (typedRandn) => typedRandn('float64', [50], { seed: 1 }),
  typedRandom: (typedRandom) => typedRandom('complex64', [2], { seed: 1 }),
  typedUniform: (typedUniform) => typedUniform('float32', [2], 0, 9, { seed: 1 }),
};

const asText = (result) => JSON.stringify(result, (_, value) => (typeof value === 'bigint' ? `${value}n` : value));

/** A program that imports these names alone, and prints what their calls give. */
function programFor(names) {
  const entry = names[0] in main ? 'ndwindow' : 'ndwindow/utils';
  const results = names.map((name) => `(${CALLS[name]})(${name}, (${inputs})())`);
  return `import { ${names} } from '${entry}'; Promise.all([${results}]).then((all) => process.stdout.write((${asText})(all)));`;
}

const expectedOf = async (names) =>
  asText(await Promise.all(names.map((name) => CALLS[name](main[name] ?? utils[name], inputs()))));

test('every export has a call', () => {
  expect(Object.keys(CALLS).sort()).toEqual(Object.keys({ ...main, ...utils }).sort());
});

test.each(Object.keys(CALLS))('%s works when it is bundled alone', async (name) => {
  const stdin = { contents: programFor([name]), resolveDir: folder };
  await build({ stdin, bundle: true, minify: true, format: 'esm', outfile: join(folder, 'alone.mjs') });
  expect(await run(folder, process.execPath, ['alone.mjs'])).toBe(await expectedOf([name]));
});

describe.each([
  ['esbuild', ['sized.mjs', '--bundle', '--minify', '--outfile=sized/out.js']],
  ['vite', ['build', '--ssr', 'sized.mjs', '--minify', '--config', 'sized.config.mjs']],
  ['webpack', ['./sized.mjs', '--output-path', 'sized', '--output-filename', 'out.js']],
])('%s', (bundler, flags) => {
  test.each([
    [['slide', 'chunks'], 3, false],
    [['liveWindow', 'liveEwm'], 12, false],
    [['textChunks'], 12, false],
    [['windows'], 58, true],
    [['windows', 'batches', 'patches'], 65, true],
    [['ewm'], 85, true],
    [['rolling'], 135, true],
  ])('bundles %j in at most %i KB gzipped', async (names, kilobytes, hasCore) => {
    writeFileSync(join(folder, 'sized.mjs'), programFor(names));
    // This only makes Vite bundle a script, where it would look for a page.
    const config = {
      ssr: { noExternal: true },
      build: { outDir: 'sized', rollupOptions: { output: { entryFileNames: 'out.js' } } },
    };
    writeFileSync(join(folder, 'sized.config.mjs'), `export default ${JSON.stringify(config)};`);
    // Jest sets NODE_ENV, which the bundlers would obey.
    await run(folder, tool(bundler), flags, { env: { ...process.env, NODE_ENV: undefined } });
    const bundle = readFileSync(join(folder, 'sized', 'out.js'));
    expect(gzipSync(bundle).length).toBeLessThanOrEqual(1000 * kilobytes);
    expect(bundle.includes('WebAssembly')).toBe(hasCore);
    expect(await run(folder, process.execPath, ['sized/out.js'])).toBe(await expectedOf(names));
  });
});
