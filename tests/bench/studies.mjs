// How time changes with the data, and what small calls cost. Each study gives the rows of a table.
import { documents, noise, random, walk } from './inputs.mjs';
import { race } from './race.mjs';

/** A study's calls are long, so few rounds give a steady median. */
const FEW_ROUNDS = { budgetMs: 500, rounds: 5 };

const REDUCERS = 'sum mean std max argmax median first last rms skew kurt cov corr rank mad mode'.split(' ');
const TAKES_SECOND_SERIES = ['cov', 'corr'];

/** `map` for races, which must not run at once. */
async function inTurn(items, measure) {
  const results = [];
  for (const item of items) results.push(await measure(item));
  return results;
}

async function harderData(nd) {
  const long = walk(1e7);
  const clean = long.subarray(0, 1e6);
  const draws = random(Float64Array, clean.length, 7);
  const gappy = clean.map((value, i) => (draws[i] < 0.01 ? NaN : value));
  const [out, other] = [new Float64Array(long.length), noise(long.length)];
  const rows = await inTurn(REDUCERS, async (name) => {
    const roll = (data, size, options, shape = [data.length]) => {
      const second = TAKES_SECOND_SERIES.includes(name) ? [{ data: other.subarray(0, data.length), shape }] : [];
      return () => nd.rolling({ data, shape }, size, options)[name](...second, { out: out.subarray(0, data.length) });
    };
    const { base, ...others } = await race(
      {
        base: roll(clean, 101),
        spoiled: roll(gappy, 101),
        skipped: roll(gappy, 101, { minPeriods: 1 }),
        table: roll(clean, 101, {}, [-1, 8]),
        longWindow: roll(clean, 10100),
        moreData: roll(long, 101),
      },
      FEW_ROUNDS,
    );
    return [`\`${name}\``, base, ...Object.values(others).map((ms) => ms / base)];
  });
  return [
    ['Reducer', 'Clean, ms', '1% NaN', '1% NaN, `minPeriods: 1`', '`[T, 8]` table', 'Window × 100', 'Data × 10'],
    ...rows,
  ];
}

async function largeWindows(nd) {
  const table = { data: walk(2e6), shape: [20000, 100] };
  const image = { data: random(Uint8Array, 512 * 512, 4, 256), shape: [512, 512] };
  const [plane, volume] = [
    [2048, 2048],
    [160, 160, 160],
  ].map((shape) => ({
    data: random(
      Float32Array,
      shape.reduce((a, b) => a * b),
      4,
    ),
    shape,
  }));
  const boxMean = (x) => (side) =>
    nd
      .rolling(
        x,
        x.shape.map(() => side),
        { boundary: 'edge' },
      )
      .mean();
  const [means, medians] = [table, image].map(({ data }) => data.slice());
  const mean = (size) => nd.rolling(table, size).mean({ out: means });
  const median = (side) =>
    nd.rolling(image, [side, side], { boundary: 'edge' }).median({ dtype: 'uint8', out: medians });
  const calls = [
    ['`mean` of a `[20000, 100]` float64 table', mean, 500, 5000],
    ['`mean` of a 2048² float32 image, by side', boxMean(plane), 3, 101],
    ['The same', boxMean(plane), 3, 1001],
    ['`mean` of a 160³ float32 volume, by side', boxMean(volume), 3, 63],
    ['`median` of a 512² uint8 image, by side', median, 127, 129],
    ['The same', median, 31, 255],
  ];
  const rows = await inTurn(calls, async ([label, call, small, large]) => {
    const ms = await race({ small: () => call(small), large: () => call(large) }, FEW_ROUNDS);
    return [label, `${small} and ${large}`, ms.small, ms.large, ms.large / ms.small];
  });
  return [['Call', 'Windows', 'Smaller, ms', 'Larger, ms', 'Ratio'], ...rows];
}

async function moreText(nd) {
  const short = documents(1e6, 46, 30000);
  const shapes = { 'one document': (docs) => [docs.join('\n')], 'documents of 50 bytes': (docs) => docs };
  const rows = await inTurn(Object.entries(shapes), async ([label, shape]) => {
    const [small, large] = [short.slice(0, 1e5), short]
      .map(shape)
      .map((docs) => () => nd.raggedWindows(nd.tokenize(docs).ids, 6));
    const ms = await race({ small, large }, FEW_ROUNDS);
    return [label, ms.small, ms.large, ms.large / ms.small];
  });
  return [['Word windows of', '5 MB, ms', '50 MB, ms', 'Ratio'], ...rows];
}

async function smallCalls(nd) {
  const REPEATS = 2000;
  const [hundred, block, huge] = [100, 128, 1e8].map((length) => new Float32Array(length).fill(1));
  const image = { data: huge, shape: [1e4, 1e4] };
  const coords = { data: random(Int32Array, 20, 5, 1e4), shape: [10, 2] };
  const frames = nd.windowStream(1024, { step: 256, reuse: true });
  const freshFrames = nd.windowStream(1024, { step: 256 });
  const average = nd.rollingStream(64, 'mean', { reuse: true });
  const calls = {
    '`windows` of 100 elements': () => nd.windows(hundred, 8),
    '`windows` of 100 million': () => nd.windows(huge, 8),
    '`windows(...).copy()` of 100 elements': () => nd.windows(hundred, 8).copy(),
    '`rolling(...).mean()` of 100 elements': () => nd.rolling(hundred, 8).mean(),
    '`push` of 128 samples to `windowStream(1024, {step: 256})`': () => freshFrames.push(block),
    'The same with `reuse`': () => frames.push(block),
    "`push` of 128 samples to `rollingStream(64, 'mean')`, with `reuse`": () => average.push(block),
    'Ten 32 × 32 patches of a 400 MB image': () => nd.patches(image, coords, 32),
  };
  const rows = await inTurn(Object.entries(calls), async ([label, call]) => {
    const run = () => {
      for (let i = 0; i < REPEATS; i++) globalThis.kept = call();
    };
    return [label, ((await race({ run }, { budgetMs: 300 })).run * 1000) / REPEATS];
  });
  return [['Call', 'µs'], ...rows];
}

export const studies = {
  'harder-data': harderData,
  'large-windows': largeWindows,
  'more-text': moreText,
  'small-calls': smallCalls,
};
