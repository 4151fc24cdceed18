// The benchmark: npm run bench [-- NAME...], where a name is a workload, its first word, a study or `chromium`.
// With no name it runs everything that this machine can, and writes the tables of docs/benchmarks.md.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { launchChromium, serve } from '../support/browser.js';
import { fillIn, table, timesTable, workloadsTable } from './report.mjs';
import { studies } from './studies.mjs';
import { workloads } from './workloads.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const python = process.env.NDWINDOW_PYTHON ?? 'python3';
const hasNumPy = spawnSync(python, ['-c', 'import numpy']).status === 0;
const ONE_THREAD = {
  OMP_NUM_THREADS: 1,
  OPENBLAS_NUM_THREADS: 1,
  MKL_NUM_THREADS: 1,
  RAYON_NUM_THREADS: 1,
  POLARS_MAX_THREADS: 1,
};

function json(program, args) {
  return JSON.parse(
    execFileSync(program, args, { env: { ...process.env, ...ONE_THREAD }, stdio: ['ignore', 'pipe', 'inherit'] }),
  );
}

function inNode(name) {
  console.error(`measuring ${name}`);
  const result = json(process.execPath, [here('child.mjs'), name]);
  if (name in studies || !hasNumPy) return result;
  const [library, native] =
    Object.entries(json(python, ['-B', here('native/run.py'), name])).sort((a, b) => a[1] - b[1])[0] ?? [];
  return { ...result, library, native };
}

function setting(runtime) {
  return `${runtime} on ${cpus()[0].model.trim()}, ${process.platform} ${process.arch}, one thread.`;
}

async function inChromium(names) {
  const browser = await launchChromium().catch((error) => console.error(`no figures for Chromium: ${error.message}`));
  if (browser === undefined) return undefined;
  // An isolated page has a finer clock.
  const server = await serve(here('../..'), {
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  });
  try {
    const results = {};
    for (const name of names) {
      console.error(`measuring ${name} in Chromium`);
      const page = await browser.newPage();
      await page.goto(`${server.url}tests/bench/blank.html`);
      results[name] = await page.evaluate(
        async (workload) => (await import('./measure.mjs')).measure(await import('/dist/esm/index.js'), workload),
        name,
      );
      await page.close();
    }
    return `${setting(`Chromium ${browser.version().split('.')[0]}`)}\n\n${timesTable(results)}`;
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

const words = process.argv.slice(2);
const matches = (name, word) => name === word || name.startsWith(`${word}-`);
const known = [...Object.keys(workloads), ...Object.keys(studies), 'chromium'];
const unknown = words.find((word) => !known.some((name) => matches(name, word)));
if (unknown !== undefined) {
  console.error(`There is no workload '${unknown}'. Choose from: ${known.join(' ')}`);
  process.exit(1);
}
const isChosen = (name) => words.length === 0 || words.some((word) => matches(name, word));
const names = Object.keys(workloads).filter(isChosen);

const sections = {};
if (names.length > 0) {
  if (!hasNumPy)
    console.error(`no figures for native libraries: ${python} has no NumPy; set NDWINDOW_PYTHON to one that has`);
  sections.node = `${setting(`Node ${process.versions.node}`)}\n\n${timesTable(Object.fromEntries(names.map((name) => [name, inNode(name)])))}`;
}
for (const name of Object.keys(studies).filter(isChosen)) sections[name] = table(inNode(name));
const chromium = isChosen('chromium') && (await inChromium(names.length > 0 ? names : Object.keys(workloads)));
if (chromium) sections.chromium = chromium;

console.log(Object.values(sections).join('\n\n'));
if (words.length === 0) {
  await fillIn(here('../../docs/benchmarks.md'), { ...sections, workloads: workloadsTable() });
  console.error('wrote docs/benchmarks.md');
}
