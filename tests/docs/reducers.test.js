// The table of docs/api.md that says which reducer works on which kind of window, against the built package.
import { join } from 'node:path';
import * as nd from 'ndwindow';
import * as parallel from 'ndwindow/parallel';
import { nodesOf, sectionOf, textOf } from './pages.js';

const x = [3, 1, 4, 1, 5, 9, 2, 6, 5];
const image = nd.array(x, { shape: [3, 3] });
const times = x.map((_, row) => row);

/** Calls a reducer, as the table writes it, on windows of 3 cells over `data`. */
function reduce(windowing, reducer, data = x) {
  const weights = [1, 2, 1];
  if (reducer === 'mean({by})') return windowing.mean({ by: data });
  if (reducer === 'mean({weights})') return windowing.mean({ weights });
  const args = { quantile: [0.5], cov: [data], corr: [data], dot: [weights], apply: [(cells) => cells[0]] };
  return windowing[reducer](...(args[reducer] ?? []));
}

/** A live statistic ignores arguments that it has no use for, so a weighted mean counts only if the weights tell. */
function reduceLive(live, reducer) {
  for (const value of x) live.add(value);
  const result = reduce(live, reducer);
  if (reducer.includes('(') && result === live.mean()) throw new TypeError('the weights were ignored');
}

const streamOptions = (reducer) => (reducer === 'quantile' ? { q: 0.5 } : {});

/** For each name in the table's header, a call that throws if it lacks the reducer. */
const KINDS = {
  rolling: (reducer) => reduce(nd.rolling(x, 3), reducer),
  'rolling on several axes': (reducer) => reduce(nd.rolling(image, [3, 1]), reducer, image),
  'rolling with footprint': (reducer) => reduce(nd.rolling(x, 3, { footprint: [1, 0, 1] }), reducer),
  rollingBy: (reducer) => reduce(nd.rollingBy(x, times, 3), reducer),
  buckets: (reducer) => reduce(nd.buckets(x, times, { every: 3 }), reducer),
  expanding: (reducer) => reduce(nd.expanding(x), reducer),
  rollingStream: (reducer) => nd.rollingStream(3, reducer, streamOptions(reducer)).push(x),
  rollingByStream: (reducer) => nd.rollingByStream(3, reducer, streamOptions(reducer)).push(x, times),
  liveWindow: (reducer) => reduceLive(nd.liveWindow({ size: 3 }), reducer),
  ewm: (reducer) => reduce(nd.ewm(x, { span: 3 }), reducer),
  liveEwm: (reducer) => reduceLive(nd.liveEwm({ span: 3 }), reducer),
};

const [table] = nodesOf(sectionOf(join('docs', 'api.md'), 'reducers-by-kind-of-window'), 'table');
const [[, ...columns], ...rows] = table.children.map((row) => row.children.map((cell) => textOf(cell).split(', ')));
const reducers = rows.flatMap(([names]) => names);

function works(kind, reducer) {
  try {
    KINDS[kind](reducer);
    return true;
  } catch (error) {
    if (['TypeError', 'RangeError'].includes(error.name)) return false;
    throw error;
  }
}

test('the table has every kind of window, and every reducer once', () => {
  expect(columns.flat()).toEqual(Object.keys(KINDS));
  const all = [...Object.keys(nd.rolling(x, 3)), 'mean({by})', 'mean({weights})'];
  expect(reducers.toSorted()).toEqual(all.sort());
});

test.each(columns.flatMap((kinds, column) => kinds.map((kind) => [kind, column])))(
  'the table ticks just the reducers that work on %s',
  (kind, column) => {
    const ticked = rows.filter(([, ...cells]) => cells[column][0] === '✓').flatMap(([names]) => names);
    expect(reducers.filter((reducer) => works(kind, reducer))).toEqual(ticked);
  },
);

test('ndwindow/parallel has all the reducers but apply', () => {
  const ordinary = Object.keys(nd.rolling(x, 3));
  expect(Object.keys(parallel.rolling(x, 3))).toEqual(ordinary.filter((name) => name !== 'apply'));
});
