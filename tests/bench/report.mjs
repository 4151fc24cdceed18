// The figures as Markdown, and their places in the docs.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { workloads } from './workloads.mjs';

const figure = (value) =>
  typeof value === 'number' ? (value >= 100 ? value.toFixed(0) : value.toPrecision(value < 1 ? 2 : 3)) : value;

/** A ratio of which more is better, with losses in bold. */
const ratio = (value) => (value < 0.995 ? `**${value.toFixed(2)}**` : value.toFixed(2));

const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** The first row is the header. */
export function table([header, ...rows]) {
  const rule = header.map((_, column) =>
    rows.some((row) => /^\**[\d.]+\**$/.test(figure(row[column]))) ? '--:' : '---',
  );
  return [header, rule, ...rows].map((cells) => `| ${cells.map(figure).join(' | ')} |`).join('\n');
}

/** `results` maps a workload's name to its times, with `library` and `native` where a native one ran. */
export function timesTable(results) {
  const all = Object.values(results);
  const hasNative = all.every(({ native }) => native !== undefined);
  const header = ['Workload', 'Plain JS', 'Fresh', 'Reused', 'memcpy', 'Plain ÷ fresh'];
  const rows = Object.entries(results).map(([name, { plain, fresh, reused, floor, library, native }]) => [
    ...[name, plain, fresh, reused, floor, ratio(plain / fresh)],
    ...(hasNative ? [library, native, ratio(native / fresh), ratio(native / reused)] : []),
  ]);
  const mean = (over, under) => ratio(geometricMean(all.map((times) => times[over] / times[under])));
  const means = ['Geometric mean', '', '', '', '', mean('plain', 'fresh')];
  if (hasNative) {
    header.push('Fastest native', 'Native', 'Native ÷ fresh', 'Native ÷ reused');
    means.push('', '', mean('native', 'fresh'), mean('native', 'reused'));
  }
  return table([header, ...rows, means]);
}

export const workloadsTable = () =>
  table([['Workload', 'Job'], ...Object.entries(workloads).map(([name, { about }]) => [name, about])]);

/** Replaces what stands between `<!-- NAME -->` and `<!-- /NAME -->` in a Markdown file, for each given section. */
export async function fillIn(path, sections) {
  let page = readFileSync(path, 'utf8');
  for (const [name, content] of Object.entries(sections)) {
    page = page.replace(
      new RegExp(`(<!-- ${name} -->)[^]*(<!-- /${name} -->)`),
      (_, open, close) => `${open}\n\n${content}\n\n${close}`,
    );
  }
  writeFileSync(path, await format(page, { ...(await resolveConfig(path)), filepath: path }));
}
