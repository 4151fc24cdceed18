// A user's project: a temporary folder outside the repository, and programs run in it.
import { execFile } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const repository = fileURLToPath(new URL('../..', import.meta.url));

/** The path of a new empty folder, which is removed after the calling file's tests. Call it outside any test. */
export function temporaryFolder() {
  const folder = join(realpathSync(tmpdir()), `ndwindow-${crypto.randomUUID()}`);
  beforeAll(() => mkdirSync(folder));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** What a program prints on stdout. If it fails, the error holds all that it printed. */
export async function run(folder, program, args, options = {}) {
  try {
    return (await promisify(execFile)(program, args, { cwd: folder, timeout: 110_000, ...options })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** The JSON that Node prints when run with these arguments. */
export const runNode = async (folder, ...args) => JSON.parse(await run(folder, process.execPath, args));
