// Jest reads no TypeScript, so a module of the demo is bundled first.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import * as ndwindow from 'ndwindow';

const require = createRequire(import.meta.url);

/** The exports of a file in web/src, such as 'table/dates.ts'. */
export function load(path) {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL(`../../../web/src/${path}`, import.meta.url))],
    bundle: true,
    format: 'cjs',
    external: ['ndwindow', 'papaparse'],
    write: false,
  });
  const module = { exports: {} };
  new Function('module', 'require', outputFiles[0].text)(module, (name) =>
    name === 'ndwindow' ? ndwindow : require(name),
  );
  return module.exports;
}

export const noProgress = () => {};

export const column = (name, values) => ({ name, values: Float64Array.from(values) });
