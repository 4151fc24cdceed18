// npm clones the last commit, installs its dev dependencies and builds it all, so this takes minutes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { repository, runNode, temporaryFolder } from '../support/project.js';
import { TOUR_WITH_FILE } from './expected.js';
import { install } from './install.js';

const BUILD_MS = 30 * 60_000;
const folder = temporaryFolder();
const inCheckout = existsSync(join(repository, '.git')) ? test : test.skip;

inCheckout(
  'the repository installs from its git URL, and runs by import and require',
  async () => {
    await install(folder, `git+${pathToFileURL(repository)}`, { timeout: BUILD_MS });
    expect(await runNode(folder, 'runtimes/import.mjs')).toEqual(TOUR_WITH_FILE);
    expect(await runNode(folder, 'runtimes/require.cjs')).toEqual(TOUR_WITH_FILE);
  },
  BUILD_MS,
);
