// Running other programs from the build scripts.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Progress goes to stderr, because `npm pack` prints its result on stdout while `prepare` runs. */
export const say = (message) => console.error(`[ndwindow] ${message}`);

export function stop(message) {
  say(message);
  process.exit(1);
}

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full path of the first of `names` that is on PATH, or undefined. */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** Runs a program in the project's root, and gives whether it succeeded. A failure is reported. */
export function attempt(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) say(`${[program, ...args].join(' ').slice(0, 200)} failed${error ? `: ${error.message}` : ''}`);
  return status === 0;
}

/** Runs a program in the project's root, and ends the script if it fails. */
export function run(program, args, options) {
  if (!attempt(program, args, options)) process.exit(1);
}

/** What a program prints, or '' if it cannot run. */
export const output = (program, args, options) =>
  spawnSync(program, args, { cwd: root, encoding: 'utf8', ...options }).stdout ?? '';

/** Runs a command of a dev dependency. */
export const runBin = (name, args, options) => run(join(root, 'node_modules', '.bin', name), args, options);
