// The benchmark: npm run bench [-- NAME...], where a name is a workload, a job, the first word of either,
// a study or `chromium`. With no name it runs everything that this machine can, and writes the tables of
// docs/benchmarks.md and the figures of README.md.
import { execFileSync, spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { launchChromium, serve } from '../support/browser.js';
import { cores } from './cores.mjs';
import { everyday } from './everyday/index.mjs';
import { coresTable, everydayTables, fillIn, headline, legend, table, workloadsTable } from './report.mjs';
import { studies } from './studies.mjs';
import { workloads } from './workloads.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const python = process.env.NDWINDOW_PYTHON ?? 'python3';
const hasNumPy = spawnSync(python, ['-c', 'import numpy']).status === 0;
const ONE_THREAD = {
  OMP_NUM_THREADS: 1,
  OPENBLAS_NUM_THREADS: 1,
  MKL_NUM_THREADS: 1,
  NUMBA_NUM_THREADS: 1,
  RAYON_NUM_THREADS: 1,
  POLARS_MAX_THREADS: 1,
};

function json(program, args, threads) {
  return JSON.parse(
    execFileSync(program, args, { env: { ...process.env, ...threads }, stdio: ['ignore', 'pipe', 'inherit'] }),
  );
}

function inChild(name) {
  console.error(`measuring ${name}`);
  return json(process.execPath, [here('child.mjs'), name]);
}

/** Node and Python cannot take turns within a row, so a slow spell of the machine could fall on one of them alone. */
const PASSES = 3;

/** The times of the named `workloads`, `everyday` or `cores` jobs, with those of the native libraries. */
function inNode(suite, names, threads) {
  const least = Object.fromEntries(names.map((name) => [name, {}]));
  function keepLeast(name, { library, ...times }) {
    if (times.native < (least[name].native ?? Infinity)) least[name].library = library;
    for (const [column, ms] of Object.entries(times))
      least[name][column] = Math.min(ms, least[name][column] ?? Infinity);
  }
  for (let pass = 0; pass < PASSES && names.length > 0; pass++) {
    for (const name of names) keepLeast(name, inChild(name));
    if (!hasNumPy) continue;
    console.error(`measuring the native libraries: ${suite}`);
    const found = json(python, ['-B', here('native/run.py'), suite, ...names], threads);
    for (const name of names) keepLeast(name, found[name]);
  }
  return least;
}

function setting(runtime) {
  return `${runtime} on ${cpus()[0].model.trim()}, ${process.platform} ${process.arch}, one thread.`;
}

async function inPages(browser, url, names) {
  const results = {};
  for (const name of names) {
    console.error(`measuring ${name} in Chromium`);
    const page = await browser.newPage();
    await page.goto(url);
    results[name] = await page.evaluate(
      async (job) => (await import('./measure.mjs')).measure(await import('/dist/esm/index.js'), job),
      name,
    );
    await page.close();
  }
  return results;
}

/** The browser's name with its `timed` workloads and everyday `jobs`, or nothing if it does not start. */
async function inChromium(workloadNames, jobNames) {
  const browser = await launchChromium().catch((error) => console.error(`no figures for Chromium: ${error.message}`));
  if (browser === undefined) return undefined;
  // An isolated page has a finer clock.
  const server = await serve(here('../..'), {
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  });
  try {
    const url = `${server.url}tests/bench/blank.html`;
    const timed = await inPages(browser, url, workloadNames);
    const jobs = await inPages(
      browser,
      url,
      jobNames.filter((name) => !everyday[name].needsNode),
    );
    return { runtime: `Chromium ${browser.version().split('.')[0]}`, timed, jobs };
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

const words = process.argv.slice(2);
const matches = (name, word) => name === word || name.startsWith(`${word}-`);
const known = [...Object.keys({ ...workloads, ...everyday, ...cores, ...studies }), 'chromium'];
const unknown = words.find((word) => !known.some((name) => matches(name, word)));
if (unknown !== undefined) {
  console.error(`There is no workload '${unknown}'. Choose from: ${known.join(' ')}`);
  process.exit(1);
}
const isChosen = (name) => words.length === 0 || words.some((word) => matches(name, word));
const [workloadNames, jobNames, coreNames, studyNames] = [workloads, everyday, cores, studies].map((all) =>
  Object.keys(all).filter(isChosen),
);
const hasRows = workloadNames.length + jobNames.length > 0;
if (hasRows && !hasNumPy)
  console.error(`no figures for native libraries: ${python} has no NumPy; set NDWINDOW_PYTHON to one that has`);

const node = `Node ${process.versions.node}`;
const timed = inNode('workloads', workloadNames, ONE_THREAD);
const jobs = inNode('everyday', jobNames, ONE_THREAD);
const sections = {};
const isFilled = (results = {}) => Object.keys(results).length > 0;
if (isFilled(timed)) sections.node = `${setting(node)}\n\n${workloadsTable(timed)}`;
if (coreNames.length > 0) sections.cores = coresTable(inNode('cores', coreNames), cores, availableParallelism());
for (const name of studyNames) sections[name] = table(inChild(name));
const chromiumNames = hasRows ? [workloadNames, jobNames] : [workloads, everyday].map(Object.keys);
const chromium = isChosen('chromium') ? await inChromium(...chromiumNames) : undefined;
if (isFilled(chromium?.timed)) sections.chromium = `${setting(chromium.runtime)}\n\n${workloadsTable(chromium.timed)}`;
if (isFilled(jobs) || isFilled(chromium?.jobs)) sections.everyday = everydayTables(jobs, chromium?.jobs);

console.log(Object.values(sections).join('\n\n'));
if (words.length === 0) {
  await fillIn(here('../../docs/benchmarks.md'), { ...sections, workloads: legend(workloads) });
  console.error('wrote docs/benchmarks.md');
  if (hasNumPy) {
    await fillIn(here('../../README.md'), { speed: headline(setting(node), timed, jobs) });
    console.error('wrote README.md');
  }
}
