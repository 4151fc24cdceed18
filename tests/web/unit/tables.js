// Reads tables as the Series view does.
import { load, noProgress } from './load.js';

const { readTableFile } = load('table/read.ts');

export const attempt = (content, reading = {}, name = 'data.csv') =>
  readTableFile({ file: new File([content], name), reading }, noProgress);

/** The table. A question is thrown, with the setting that answers it. */
export async function read(...given) {
  const { table, problem } = await attempt(...given);
  if (problem) throw new Error(`${problem.message} (${problem.setting})`);
  return table;
}

export const valuesOf = ({ time, columns }) =>
  Object.fromEntries([...(time ? [time] : []), ...columns].map(({ name, values }) => [name, [...values]]));

export const readValues = async (...given) => valuesOf(await read(...given));
