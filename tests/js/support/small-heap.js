// An engine whose heap is full ends the process, so tests of memory run in a process of their own.
import { execFileSync } from 'node:child_process';
import { repository } from '../../support/project.js';

/**
 * Runs `job(nd, ...args)` in a Node whose heap has this many MB, and gives what it returns or promises, through JSON. An
 * error is given as text, such as 'RangeError: …'. If the process dies, this throws.
 *
 * `nd` is the built package with `ndwindow/node`. The job is sent as source text, so it can use only its arguments and
 * globals, among them `gc`.
 */
export function inSmallHeap(megabytes, job, ...args) {
  const program = `
    import * as main from 'ndwindow';
    import * as node from 'ndwindow/node';
    const run = async () => (${job})({ ...main, ...node }, ...${JSON.stringify(args)});
    console.log(JSON.stringify((await run().catch(String)) ?? null));
  `;
  const flags = [`--max-old-space-size=${megabytes}`, '--expose-gc', '--input-type=module'];
  return JSON.parse(execFileSync(process.execPath, flags, { cwd: repository, input: program, stdio: 'pipe' }));
}
