// Gives one call each hostile value in each position, and says what went wrong.
import { Script } from 'node:vm';
import { NDArray, windows } from 'ndwindow';
import { HOSTILE, NEVER_VALID } from './arguments.js';

/** A guard against hangs, far above what any call here needs even on a busy machine. */
const GIVE_UP_MS = 20_000;
/** Larger results are checked at their corners alone. */
const MOST_READ = 4096;

const isPlainObject = (value) =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** The keys that lead to each argument, each option, and the first and last entry of each list. */
function positionsIn(value, path = []) {
  let keys = [];
  if (isPlainObject(value) || path.length === 0) keys = Object.keys(value);
  else if (Array.isArray(value)) keys = [...new Set([0, value.length - 1])];
  return keys.flatMap((key) => [[...path, key], ...positionsIn(value[key], [...path, key])]);
}

function replacedAt(value, [key, ...rest], replacement) {
  if (key === undefined) return replacement;
  return Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: replacedAt(value[key], rest, replacement) });
}

/**
 * Uses a result as its caller would, so that a lazy one is worked out, and a view that points outside shows. Of an
 * asynchronous one it gives a promise.
 */
function use(result) {
  if (result instanceof Promise) return result.then(use);
  if (result instanceof NDArray) {
    if (result.size === 0) return;
    for (const corner of [0, -1]) {
      if (result.get(...result.shape.map(() => corner)) === undefined) throw new Error('the view points outside');
    }
    if (result.size <= MOST_READ) result.copy();
  } else if (Array.isArray(result)) {
    result.slice(0, 2).forEach(use);
  } else if (typeof result?.at === 'function' && typeof result === 'object' && !ArrayBuffer.isView(result)) {
    if (!(Number.isSafeInteger(result.length) && result.length >= 0)) throw new Error(`the length is ${result.length}`);
    if (result.length === 0) return;
    const used = [result.at(0), result.at(-1)].map(use);
    if (Symbol.asyncIterator in result)
      return Promise.all([...used, use(result.slice(-1)[Symbol.asyncIterator]().next())]);
  } else if (typeof result?.next === 'function') {
    result.next();
    result.next();
  } else if (isPlainObject(result)) {
    Object.values(result).forEach(use);
  }
}

const GUARDED = new Script('job()');

/**
 * What is wrong with the way that one call ends, if anything, or a promise of that. `names` matches the start of our
 * own messages.
 */
function faultOf(run, args, names, mustThrow) {
  const accepted = () => (mustThrow ? 'it was accepted' : undefined);
  const refused = (error) => {
    const isOurs = (error.name === 'TypeError' || error.name === 'RangeError') && names.test(error.message);
    return isOurs && !/\[object /.test(error.message) ? undefined : `${error.name}: ${error.message}`;
  };
  try {
    return use(run(...args))?.then(accepted, refused) ?? accepted();
  } catch (error) {
    return refused(error);
  }
}

/** The faults of one call, in words. */
export async function sweep({ name, run, args }) {
  // A Ragged or an NDArray that is iterated reports its own faults.
  const names = new RegExp(`^(${name.replace(/^\w+ /, '').replace('.', '|')}|at|iteration)(\\.\\w+)?: `);
  await use(run(...args()));
  const faults = [];
  for (const path of positionsIn(args())) {
    let current;
    const job = () => {
      for (const [value, make] of Object.entries(HOSTILE)) {
        current = `${value} at ${path.join('.')}`;
        const mustThrow = value in NEVER_VALID && !args.accepted?.test(current);
        const fault = faultOf(run, replacedAt(args(), path, make()), names, mustThrow);
        const label = current;
        faults.push(Promise.resolve(fault).then((text) => text && `${label}: ${text}`));
        if (windows([1, 2], 2, { pad: 'end', boundary: 'wrap' }).get(1, 1) !== 1)
          faults.push(`${current}: the next call failed`);
      }
    };
    try {
      GUARDED.runInNewContext({ job }, { timeout: GIVE_UP_MS });
    } catch (error) {
      faults.push(`${current}: ${error.message}`);
    }
  }
  return (await Promise.all(faults)).filter(Boolean);
}

/** The options that the calls of one function or method leave out, by what it says when given one that it lacks. */
export async function optionsLeftOut(calls) {
  const [known, given] = [new Set(), new Set()];
  for (const { run, args } of calls) {
    for (const [index, options] of args().entries()) {
      if (!isPlainObject(options)) continue;
      Object.keys(options).forEach((name) => given.add(name));
      try {
        await run(...replacedAt(args(), [index, 'noSuchOption'], 1));
      } catch ({ message }) {
        for (const name of /the options are (.+)/.exec(message)?.[1].split(', ') ?? []) known.add(name);
      }
    }
  }
  return [...known].filter((name) => !given.has(name));
}
