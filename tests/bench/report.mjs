// The figures as Markdown, and their places in the docs.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { everyday } from './everyday/index.mjs';
import { workloads } from './workloads.mjs';

const figure = (value) =>
  typeof value === 'number' ? (value >= 100 ? value.toFixed(0) : value.toPrecision(value < 1 ? 2 : 3)) : value;

const isLoss = (value) => value < 0.995;

/** A ratio of which more is better, with losses in bold. */
const ratio = (value) =>
  isLoss(value) ? `**${value < 0.01 ? value.toPrecision(1) : value.toFixed(2)}**` : value.toFixed(2);

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** The first row is the header. */
export function table([header, ...rows]) {
  const rule = header.map((_, column) =>
    rows.some((row) => /^\**[\d.]+\**$/.test(figure(row[column]))) ? '--:' : '---',
  );
  return [header, rule, ...rows].map((cells) => `| ${cells.map(figure).join(' | ')} |`).join('\n');
}

/** One time over another, for each result that has both and compares like with like. */
const ratiosOf = (results, over, under) =>
  Object.entries(results)
    .filter(([name, times]) => over in times && !everyday[name]?.isUnlike)
    .map(([, times]) => times[over] / times[under]);

const meanRatio = (results, over, under) => geometricMean(ratiosOf(results, over, under));

/** The names of the results for which a native library ran. */
const withNative = (results) => Object.keys(results).filter((name) => 'native' in results[name]);

const timeColumn = (title, key) => ({ title, cell: (times) => times[key] ?? '' });

const ratioColumn = (title, over, under) => ({
  title,
  cell: (times) => (over in times ? ratio(times[over] / times[under]) : ''),
  mean: (results) => ratio(meanRatio(results, over, under)),
});

const FRESH = timeColumn('Fresh', 'fresh');
const AGAINST_PLAIN = ratioColumn('Plain ÷ fresh', 'plain', 'fresh');

const nativeColumns = (modes) => [
  timeColumn('Fastest native', 'library'),
  timeColumn('Native', 'native'),
  ...modes.map((mode) => ratioColumn(`Native ÷ ${mode}`, 'native', mode)),
];

/** The columns with their figures. `results` maps a name to its times, with `library` and `native` where one ran. */
const filled = (columns, results) =>
  columns.map(({ title, cell, mean }) => ({
    title,
    cellOf: (name) => cell(results[name] ?? {}),
    mean: mean?.(results) ?? '',
  }));

function resultsTable(title, names, columns, labelOf = (name) => name) {
  return table([
    [title, ...columns.map((column) => column.title)],
    ...names.map((name) => [labelOf(name), ...columns.map(({ cellOf }) => cellOf(name))]),
    ['Geometric mean', ...columns.map(({ mean }) => mean)],
  ]);
}

export function workloadsTable(results) {
  const columns = [
    timeColumn('Plain JS', 'plain'),
    FRESH,
    timeColumn('Reused', 'reused'),
    timeColumn('Arena', 'arena'),
    timeColumn('memcpy', 'floor'),
    AGAINST_PLAIN,
    ...(withNative(results).length > 0 ? nativeColumns(['fresh', 'reused', 'arena']) : []),
  ];
  return resultsTable('Workload', Object.keys(results), filled(columns, results));
}

/** The jobs against plain loops, in Node and in Chromium if it ran; then those that a native library has, in Node. */
export function everydayTables(inNode, inChromium = {}) {
  const columnsOf = (results, title) =>
    Object.keys(results).length > 0 ? filled([timeColumn(title, 'plain'), FRESH, AGAINST_PLAIN], results) : [];
  const columns = [...columnsOf(inNode, 'Plain JS'), ...columnsOf(inChromium, 'Chromium: plain JS')];
  const names = Object.keys({ ...inNode, ...inChromium });
  const tables = [resultsTable('Job', names, columns, (name) => `${name}: ${everyday[name].about}`)];
  const rivalled = withNative(inNode);
  if (rivalled.length > 0) tables.push(resultsTable('Job', rivalled, filled(nativeColumns(['fresh']), inNode)));
  return tables.join('\n\n');
}

const THREADED_LIBRARIES = ['OpenCV', 'SciPy', 'polars'];

export function coresTable(results, jobs, count) {
  const rows = Object.entries(results).map(([name, { one, all, ...natives }]) => {
    const fastest = Math.min(...Object.values(natives));
    const each = THREADED_LIBRARIES.map((library) => natives[library] ?? '');
    return [jobs[name].about, one, all, ratio(one / all), ...each, fastest < Infinity ? ratio(fastest / all) : ''];
  });
  return table([['Job', 'One thread', `${count} cores`, 'Gain', ...THREADED_LIBRARIES, 'Native ÷ ours'], ...rows]);
}

/** What each of `jobs` does. */
export const legend = (jobs) =>
  Object.entries(jobs)
    .map(([name, { about }]) => `- ${name}: ${about}`)
    .join('\n');

const HEADLINE_WORKLOADS = ['roll-median-101', 'roll-mean-101', 'patches-3', 'batches'];

/** The README's summary. Its table always holds the workload that fares worst against the native libraries. */
export function headline(setting, timed, jobs) {
  function standing(results, over, under) {
    const ratios = ratiosOf(results, over, under);
    return `${geometricMean(ratios).toFixed(1)}×; slower on ${ratios.filter(isLoss).length} of ${ratios.length}`;
  }
  const standings = [
    ['Large calls, into a new output', timed, 'fresh'],
    ['The same, into a reused output', timed, 'reused'],
    ['The same, in an [arena](docs/arena.md)', timed, 'arena'],
    ['Everyday jobs, small ones too', jobs, 'fresh'],
  ].map(([label, results, mode]) => [label, standing(results, 'plain', mode), standing(results, 'native', mode)]);
  const lead = (name) => timed[name].native / timed[name].reused;
  const [worst] = Object.keys(timed).sort((a, b) => lead(a) - lead(b));
  const rows = [...new Set([...HEADLINE_WORKLOADS, worst])].map((name) => {
    const { about } = workloads[name];
    const { fresh, reused, arena, plain, native, library } = timed[name];
    return [about[0].toUpperCase() + about.slice(1), fresh, reused, arena, plain, native, library];
  });
  return [
    table([
      ['Our speed, by geometric mean', 'Against tuned JavaScript loops', 'Against the fastest native library'],
      ...standings,
    ]),
    table([['Job, in ms', 'New output', 'Reused', 'Arena', 'JavaScript loop', 'Fastest native', 'Library'], ...rows]),
    `${setting} The loops and the native libraries allocate their output on every call.
A reused or arena output is not allocated at all, so only a new output compares like with like.`,
  ].join('\n\n');
}

/** Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->` in a Markdown file, for each given section. */
export async function fillIn(path, sections) {
  let page = readFileSync(path, 'utf8');
  for (const [name, content] of Object.entries(sections)) {
    const section = new RegExp(`(<!-- ${name} -->)[^]*(<!-- /${name} -->)`);
    if (!section.test(page)) throw new Error(`${path} has no section '${name}'`);
    page = page.replace(section, (_, open, close) => `${open}\n\n${content}\n\n${close}`);
  }
  writeFileSync(path, await format(page, { ...(await resolveConfig(path)), filepath: path }));
}
