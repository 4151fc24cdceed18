// The ordinary reducers check their arguments and make the result. Their task then goes to the Workers.
import { kindOf, wrongKind } from '../check/describe.js';
import { isObject } from '../check/values.js';
import { FixedPlan, fixedReducersOf } from '../rolling/fixed-plan.js';
import type { FixedTask } from '../rolling/fixed.js';
import { runJob } from '../source/job.js';
import type { Pool } from './pool.js';
import { runInWorkers, type Progress } from './run.js';

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** The reducers whose options come second. */
const WITH_OPERAND = ['quantile', 'dot', 'cov', 'corr'];

export function rollingIn(pool: Pool, x: unknown, size: unknown, options: unknown): object {
  let task: FixedTask | undefined;
  let plan: FixedPlan | undefined;
  let refusal: unknown;
  try {
    plan = new FixedPlan(x, size, options, (planned) => (task = planned));
  } catch (error) {
    refusal = error;
  }
  // Their names do not depend on the plan.
  const ordinary = fixedReducersOf(plan as FixedPlan) as unknown as Methods;

  async function reduce(name: string, args: unknown[]): Promise<unknown> {
    if (plan === undefined) throw refusal;
    const fn = `rolling.${name}`;
    const place = Number(WITH_OPERAND.includes(name));
    const given = args[place];
    const isPlain = isObject(given) && kindOf(given) === 'Object';
    const { signal, onProgress } = isPlain ? given : ({} as Record<string, unknown>);
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw wrongKind(fn, 'onProgress', 'a function', onProgress);
    // The others may be inherited, or be getters.
    if (isPlain) args[place] = Object.create(given, { signal: { value: undefined }, onProgress: { value: undefined } });
    return runJob(fn, signal, async (job) => {
      const result = ordinary[name](...args);
      const planned = task as FixedTask;
      task = undefined;
      await runInWorkers(job, pool, planned, onProgress as Progress | undefined);
      return result;
    });
  }

  return Object.fromEntries(Object.keys(ordinary).map((name) => [name, (...args: unknown[]) => reduce(name, args)]));
}
