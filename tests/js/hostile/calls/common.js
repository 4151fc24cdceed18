// The list of calls, and the arguments that several areas use.
import * as nd from 'ndwindow';

export const series = () => [3, 1, 4, 1, 5, 9];
export const grid = () => nd.arange(6).reshape([2, 3]);
export const image = () => nd.arange(24).reshape([6, 4]);
export const rows = () => nd.ragged([[1, 2, 3], [4]]);
export const times = () => [0, 1, 2, 4, 8, 9];
export const groups = () => [0, 0, 0, 1, 1, 1];
export const coords = () => [
  [1, 1],
  [4, 2],
];
export const into = (size) => ({ dtype: 'float64', overflow: 'clamp', out: new Float64Array(size) });

/** Options that are named only so that the sweep reaches them. */
export const absent = (...names) => Object.fromEntries(names.map((name) => [name, undefined]));
export const RESULT = absent('dtype', 'overflow', 'out');
export const GEOMETRY = { step: 1, dilation: 1, pad: 'center', boundary: 'constant', fill: 0 };
export const BLEND = { reduce: 'mean', weights: 'gaussian', empty: 0 };

/**
 * Each is `{name, run, args}`. A method's name starts with the function that made its object; `args` makes new
 * arguments. A word in front, as in 'parallel rolling', tells apart those that have one name in their errors.
 */
export const CALLS = [];
export const add = (name, run, ...variants) => CALLS.push(...variants.map((args) => ({ name, run, args })));
export const functionOf =
  (module) =>
  (name, ...variants) =>
    add(name, module[name], ...variants);
export const main = functionOf(nd);
export const methodOf =
  (owner, make) =>
  (name, ...variants) =>
    add(`${owner}.${name}`, (...args) => make()[name](...args), ...variants);

/** Marks arguments in which some values that are never valid elsewhere have a meaning: 'VALUE at POSITION' matches. */
export const accepting = (pattern, args) => Object.assign(args, { accepted: pattern });
