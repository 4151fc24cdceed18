// The installed package in workerd, the runtime of Cloudflare Workers. It serves on loopback, and can reach nothing.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import { TOUR } from './expected.js';
import { packedProject } from './install.js';

const { default: workerd, compatibilityDate: NEWEST_DATE } = createRequire(import.meta.url)('workerd');
const FIRST_DATE = '2025-06-01';
const CONTROL_DESCRIPTOR = 3;
const { folder } = packedProject();

const configuration = (date) => `
  using Workerd = import "/workerd/workerd.capnp";
  const config :Workerd.Config = (
    services = [
      (name = "main", worker = (modules = [(name = "main", esModule = embed "bundle.mjs")], compatibilityDate = "${date}")),
      (name = "internet", network = (allow = [])),
    ],
    sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
  );`;

/** Bundles a Worker as Wrangler would, and gives its answers to two requests. Throws what workerd said if it ends first. */
async function answersOf(script, date) {
  const outfile = join(folder, 'bundle.mjs');
  await build({ entryPoints: [join(folder, script)], outfile, bundle: true, format: 'esm', conditions: ['workerd'] });
  writeFileSync(join(folder, 'config.capnp'), configuration(date));
  const args = ['serve', 'config.capnp', `--control-fd=${CONTROL_DESCRIPTOR}`];
  const server = spawn(workerd, args, { cwd: folder, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  const [said, closed] = [server.stderr.toArray(), once(server, 'close')];
  try {
    for await (const line of createInterface(server.stdio[CONTROL_DESCRIPTOR])) {
      const { event, port } = JSON.parse(line);
      const ask = async () => (await fetch(`http://127.0.0.1:${port}/`)).json();
      if (event === 'listen') return [await ask(), await ask()];
    }
    throw new Error((await said).join(''));
  } finally {
    server.kill('SIGKILL');
    await closed;
  }
}

const CURE = /arange: .*Cloudflare Workers .*Call arange\(1\) at module scope.* 2025-06-01 or later/;

test.each([FIRST_DATE, NEWEST_DATE])(
  'after a call at module scope, every part works under the date %s',
  async (date) => {
    const expected = { tour: TOUR, inArena: [3, 5] };
    expect(await answersOf('cloudflare/started.mjs', date)).toEqual([expected, expected]);
  },
);

test('sources and tiles work from the date that brings MessageChannel', async () => {
  expect((await answersOf('cloudflare/tiled.mjs', '2025-08-15'))[1]).toEqual([1, 2, 3]);
});

test('a first call in a handler names the cure', async () => {
  const expected = expect.stringMatching(CURE);
  expect(await answersOf('cloudflare/unstarted.mjs', NEWEST_DATE)).toEqual([expected, expected]);
});

test('under an earlier date, the call at module scope names the cure', async () => {
  await expect(answersOf('cloudflare/started.mjs', '2025-05-31')).rejects.toThrow(CURE);
});
