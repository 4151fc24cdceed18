import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from './pages.js';

/** Runs source as a user would after pasting it: as a module of its own, in an empty project that has ndwindow. */
export function runExample(source, nodeFlags = []) {
  const parent = mkdtempSync(join(tmpdir(), 'ndwindow-example-'));
  try {
    const project = join(parent, 'project');
    mkdirSync(join(project, 'node_modules'), { recursive: true });
    symlinkSync(root, join(project, 'node_modules', 'ndwindow'), 'junction');
    // Other packages are found one level up, among the dev dependencies.
    symlinkSync(join(root, 'node_modules'), join(parent, 'node_modules'), 'junction');
    writeFileSync(join(project, 'example.mjs'), source);
    const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, 'example.mjs'], {
      cwd: project,
      encoding: 'utf8',
      env: { ...process.env, FORCE_COLOR: '0' },
      timeout: 100_000,
    });
    return { failure: status === 0 ? undefined : `exit status ${status}\n${stderr}`, printed: stdout.trimEnd() };
  } finally {
    rmSync(parent, { recursive: true });
  }
}
