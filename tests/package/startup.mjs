// Prints the time of importing the built package and making a first call: the least of several cold starts.
import { launchChromium, serve } from '../support/browser.js';
import { repository, runNode } from '../support/project.js';

const RUNS = 15;

/** Runs in the host, from its source text. Gives milliseconds. */
async function start(load) {
  const begun = performance.now();
  const { rolling } = await load();
  const imported = performance.now();
  rolling([1, 2, 3, 4], 2).mean();
  return { importing: imported - begun, total: performance.now() - begun };
}

async function report(host, coldStart) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await coldStart());
  const [{ importing, total }] = runs.sort((a, b) => a.total - b.total);
  console.log(`${host}: ${total.toFixed(1)} ms, of which ${importing.toFixed(1)} ms to import`);
}

const startOf = (loader, specifier) => `(${start})(() => ${loader}('${specifier}'))`;

for (const loader of ['import', 'require']) {
  const program = `${startOf(loader, 'ndwindow')}.then((times) => console.log(JSON.stringify(times)))`;
  await report(`Node ${process.versions.node}, ${loader}`, () => runNode(repository, '--eval', program));
}

const server = await serve(`${repository}/dist/esm`);
const browser = await launchChromium();
try {
  await report(`Chromium ${browser.version()}`, async () => {
    // Each page has a context of its own, so no download or compiled code is cached.
    const page = await browser.newPage();
    await page.goto(`${server.url}package.json`);
    const times = await page.evaluate(startOf('import', '/index.js'));
    await page.close();
    return times;
  });
} finally {
  await browser.close();
  await server.close();
}
