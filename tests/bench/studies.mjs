// How time changes with the data, and what small calls cost. Each study gives the rows of a table.
import { documents, random, walk } from './inputs.mjs';
import { race } from './measure.mjs';

function harderData(nd) {
  const long = walk(1e7);
  const clean = long.subarray(0, 1e6);
  const draws = random(Float64Array, clean.length, 7);
  const gappy = clean.map((value, i) => (draws[i] < 0.01 ? NaN : value));
  const table = { data: clean, shape: [-1, 8] };
  const outs = new Map([long, clean].map(({ length }) => [length, new Float64Array(length)]));
  const rows = ['sum', 'mean', 'std', 'max', 'argmax', 'median'].map((name) => {
    const roll = (x, size, options) => () =>
      nd.rolling(x, size, options)[name]({ out: outs.get((x.data ?? x).length) });
    const { base, ...others } = race({
      base: roll(clean, 101),
      spoiled: roll(gappy, 101),
      skipped: roll(gappy, 101, { minPeriods: 1 }),
      table: roll(table, 101),
      longWindow: roll(clean, 10100),
      moreData: roll(long, 101),
    });
    return [`\`${name}\``, base, ...Object.values(others).map((ms) => ms / base)];
  });
  return [
    ['Reducer', 'Clean, ms', '1% NaN', '1% NaN, `minPeriods: 1`', '`[T, 8]` table', 'Window × 100', 'Data × 10'],
    ...rows,
  ];
}

function moreText(nd) {
  const short = documents(1e6, 46, 30000);
  const shapes = { 'one document': (docs) => [docs.join('\n')], 'documents of 50 bytes': (docs) => docs };
  const rows = Object.entries(shapes).map(([label, shape]) => {
    const [small, large] = [short.slice(0, 1e5), short]
      .map(shape)
      .map((docs) => () => nd.raggedWindows(nd.tokenize(docs).ids, 6));
    const ms = race({ small, large });
    return [label, ms.small, ms.large, ms.large / ms.small];
  });
  return [['Word windows of', '5 MB, ms', '50 MB, ms', 'Ratio'], ...rows];
}

function smallCalls(nd) {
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
  const rows = Object.entries(calls).map(([label, call]) => {
    const run = () => {
      for (let i = 0; i < REPEATS; i++) globalThis.kept = call();
    };
    return [label, (race({ run }, 500).run * 1000) / REPEATS];
  });
  return [['Call', 'µs'], ...rows];
}

export const studies = { 'harder-data': harderData, 'more-text': moreText, 'small-calls': smallCalls };
