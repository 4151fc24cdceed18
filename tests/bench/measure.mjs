// Checks a workload or an everyday job against its loop and times it, in Node or in a page.
import { everyday } from './everyday/index.mjs';
import { keep, race } from './race.mjs';
import { workloads } from './workloads.mjs';

const EVERYDAY_BUDGET_MS = 700;

/** Whether two values, or nested lists of them, agree. Numbers may differ by `tolerance`. */
function agree(got, wanted, tolerance) {
  if (typeof wanted !== 'object') return Object.is(got, wanted) || Math.abs(Number(got) - Number(wanted)) <= tolerance;
  if (got?.length !== wanted.length) return false;
  for (let i = 0; i < wanted.length; i++) {
    if (got[i] !== wanted[i] && !agree(got[i], wanted[i], tolerance)) return false;
  }
  return true;
}

export function check(name, got, wanted, tolerance) {
  if (!agree(got, wanted, tolerance)) throw new Error(`${name}: the result differs from the plain loop's`);
}

/** What `run` returns, or else copies of what it emits, since `reuse` overwrites those. */
function resultsOf(run) {
  const results = [];
  const only = run((array) => results.push(array.slice()));
  return only === undefined ? results : [only];
}

/** A copy of `input` and a blank array like `out`, in one arena. Text cannot lie in one, and stays where it is. */
function inArena(nd, input, out) {
  if (!ArrayBuffer.isView(input)) return [input, out];
  const room = nd.arena(input.byteLength + out.byteLength + Float64Array.BYTES_PER_ELEMENT);
  return [room.array(input).data, room.array(out).data.fill(0)];
}

/** `{plain, fresh, reused, arena, floor}` in ms. The floor is copying the result once between arrays that exist. */
function measureWorkload(nd, name) {
  const { prepare, tolerance = 0 } = workloads[name];
  const { input, ours, plain } = prepare(nd);
  const wanted = resultsOf(plain);
  const [count, source] = [wanted.length, wanted[0]];
  const out = new source.constructor(source.length);
  const [arenaInput, arenaOut] = inArena(nd, input, out);
  const modes = {
    fresh: (emit = keep) => ours(input, emit),
    reused: (emit = keep) => ours(input, emit, out),
    arena: (emit = keep) => ours(arenaInput, emit, arenaOut),
  };
  for (const [mode, run] of Object.entries(modes)) check(`${name}, ${mode}`, resultsOf(run), wanted, tolerance);
  return race({
    plain: () => plain(keep),
    ...modes,
    floor() {
      for (let k = 0; k < count; k++) out.set(source);
    },
  });
}

/** `{plain, fresh}` in ms. */
async function measureEveryday(nd, name) {
  const { prepare, tolerance = 0 } = everyday[name];
  const { ours, plain, close } = await prepare(nd);
  try {
    check(name, await ours(), await plain(), tolerance);
    return await race({ plain, fresh: ours }, { budgetMs: EVERYDAY_BUDGET_MS });
  } finally {
    close?.();
  }
}

export const measure = (nd, name) => (name in workloads ? measureWorkload : measureEveryday)(nd, name);
