// Running other programs from the build scripts.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Progress goes to stderr, because `npm pack` prints its result on stdout while `prepare` runs. */
export const say = (message) => console.error(`[ndwindow] ${message}`);

export function stop(message) {
  say(message);
  process.exit(1);
}

/** The full path of a program on PATH, or undefined. */
export const which = (program) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

/** Runs a program in the project's root, and ends the script if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) stop(`${[program, ...args].join(' ').slice(0, 200)} failed${error ? `: ${error.message}` : ''}`);
}

/** What a program prints, or '' if it cannot run. */
export const output = (program, args, options) =>
  spawnSync(program, args, { cwd: root, encoding: 'utf8', ...options }).stdout ?? '';

/** Runs a command of a dev dependency. */
export const runBin = (name, args, options) => run(join(root, 'node_modules', '.bin', name), args, options);
