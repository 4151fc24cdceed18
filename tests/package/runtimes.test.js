// The installed package outside browsers.
import { which } from '../../scripts/lib/run.mjs';
import { newestNode } from '../../scripts/lib/toolchain.mjs';
import { run } from '../support/project.js';
import { TOUR_WITH_FILE } from './expected.js';
import { packedProject, tool } from './install.js';

const { folder } = packedProject();
const SCRIPTS = [
  ['import', 'runtimes/import.mjs'],
  ['require', 'runtimes/require.cjs'],
];

describe.each([
  ['this Node', process.execPath],
  ['the newest Node LTS, where conda can fetch it,', newestNode()],
])('%s', (_, node) => {
  const test = node ? globalThis.test : globalThis.test.skip;
  const runNode = async (...args) => JSON.parse(await run(folder, node, args));

  test.each(SCRIPTS)('loads every entry point by %s', async (_, script) => {
    expect(await runNode(script)).toEqual(TOUR_WITH_FILE);
  });

  test.each(SCRIPTS)('needs no eval after %s', async (_, script) => {
    expect(await runNode('--disallow-code-generation-from-strings', script)).toEqual(TOUR_WITH_FILE);
  });

  test('passes arrays, ragged rows, files and streams between the imported and the required copy', async () => {
    const expected = {
      isOtherCopy: true,
      isInstance: true,
      sharesMemory: true,
      out: [
        [10, 20],
        [20, 30],
      ],
      complex: { re: 3, im: 4 },
      ragged: [[1, 2]],
      fromFile: [[9]],
      piped: [[1, 2]],
    };
    expect(await runNode('runtimes/both.mjs')).toEqual([expected, expected]);
  });

  test('under --jitless lets the import pass, and every call names the cause and the cure', async () => {
    const message = expect.stringMatching(/^Error: rolling.*has no WebAssembly\. Turn it on .*--jitless/);
    expect(await runNode('--jitless', 'runtimes/refused.mjs')).toEqual([message, message]);
  });

  test("Jest runs a user's tests with its default settings", async () => {
    const outcome = await runNode(tool('jest'), '--json');
    expect(outcome).toMatchObject({ success: true, numPassedTests: 3 });
  });
});

describe.each([
  ['bun', ['run', '--no-install']],
  ['deno', ['run', '--cached-only', '--allow-read', '--allow-write=.']],
])('%s, where it is on PATH,', (name, flags) => {
  const program = which(name);
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

  (program ? test : test.skip).each(SCRIPTS)('loads every entry point by %s', async (_, script) => {
    expect(JSON.parse(await run(folder, program, [...flags, script], { env }))).toEqual(TOUR_WITH_FILE);
  });
});
