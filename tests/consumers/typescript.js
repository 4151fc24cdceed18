// Compiles TypeScript as a user's project does: against a copy of the package in its own node_modules.
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repository, run } from '../support/project.js';

/** Fills `folder` with the files of a subfolder here, the built package, and links to the named dev dependencies. */
export function createProject(folder, sources, dependencies) {
  cpSync(join(repository, 'tests', 'consumers', sources), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  for (const name of ['package.json', 'dist']) {
    cpSync(join(repository, name), join(folder, 'node_modules', 'ndwindow', name), { recursive: true });
  }
  for (const name of dependencies) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(repository, 'node_modules', name), link, 'junction');
  }
}

const STRICT = {
  strict: true,
  target: 'es2022',
  module: 'nodenext',
  lib: ['es2022'],
  types: [],
  skipLibCheck: false,
  skipDefaultLibCheck: true,
  declaration: true,
  rootDir: '.',
  outDir: 'out',
};

/** Compiles the files into `out/`, and gives the compiler's complaints: a string each, starting with a file's name. */
export async function compile(folder, files, options = {}) {
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ files, compilerOptions: { ...STRICT, ...options } }));
  const tsc = join(repository, 'node_modules', 'typescript', 'bin', 'tsc');
  try {
    await run(folder, process.execPath, [tsc, '--pretty', 'false']);
    return [];
  } catch (error) {
    if (!error.cause.stdout) throw error;
    return error.cause.stdout.trim().split(/\n(?=\S)/);
  }
}
