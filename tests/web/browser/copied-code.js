// Runs the code that a card shows, unchanged, as a visitor would after pasting it into a file.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { repository, run } from '../../support/project.js';

/** Calls `work` with a folder that holds `files`, and where the package and its dev dependencies are installed. */
async function inProject(files, work) {
  const outer = mkdtempSync(join(tmpdir(), 'ndwindow-pasted-'));
  const folder = join(outer, 'project');
  try {
    mkdirSync(join(folder, 'node_modules'), { recursive: true });
    symlinkSync(join(repository, 'node_modules'), join(outer, 'node_modules'), 'junction');
    symlinkSync(repository, join(folder, 'node_modules/ndwindow'), 'junction');
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    return await work(folder);
  } finally {
    rmSync(outer, { recursive: true });
  }
}

const NODE_HARNESS = `
import { writeFileSync } from 'node:fs';
import { serialize } from 'node:v8';
globalThis.logged = [];
console.log = (...values) => logged.push(values);
const { answerOfTest } = await import('./pasted.mjs');
writeFileSync('answer.bin', serialize(answerOfTest));`;

const pastedModule = async (card, answer) =>
  `${await card.locator('pre').textContent()}\nexport const answerOfTest = ${answer};`;

/**
 * Runs a card's code in Node, in a folder with `files` (contents by name).
 * Gives the value of the expression `answer` after it, or else the arguments of each `console.log`.
 */
export async function runInNode(card, files = {}, answer = 'logged') {
  const scripts = { 'pasted.mjs': await pastedModule(card, answer), 'harness.mjs': NODE_HARNESS };
  return inProject({ ...files, ...scripts }, async (folder) => {
    await run(folder, process.execPath, ['harness.mjs']);
    return deserialize(readFileSync(join(folder, 'answer.bin')));
  });
}
