// Prints the time of importing the built package and making a first call: the least of several cold starts.
import { launchChromium, serve } from '../support/browser.js';
import { repository, runNode } from '../support/project.js';

const RUNS = 15;

const FIRST_CALLS = {
  windows: ({ windows }) => windows([1, 2, 3, 4], 2).copy(),
  batches: ({ batches }) => batches([1, 2, 3, 4], { batchSize: 2, seqLength: 2 }).at(0),
  rolling: ({ rolling }) => rolling([1, 2, 3, 4], 2).mean(),
};

/** Runs in the host, from its source text. Gives milliseconds. */
async function start(load, call) {
  const begun = performance.now();
  const library = await load();
  const imported = performance.now();
  call(library);
  return { importing: imported - begun, calling: performance.now() - imported };
}

/** `coldStart` evaluates an expression in a new host. */
async function report(host, loader, specifier, coldStart) {
  for (const [name, call] of Object.entries(FIRST_CALLS)) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await coldStart(`(${start})(() => ${loader}('${specifier}'), ${call})`));
    const least = (key) => Math.min(...runs.map((times) => times[key])).toFixed(1);
    console.log(`${host}: ${least('importing')} ms to ${loader}, and ${least('calling')} ms for the first ${name}`);
  }
}

for (const loader of ['import', 'require']) {
  await report(`Node ${process.versions.node}`, loader, 'ndwindow', (expression) =>
    runNode(repository, '--eval', `${expression}.then((times) => console.log(JSON.stringify(times)))`),
  );
}

const server = await serve(`${repository}/dist/esm`);
const browser = await launchChromium();
try {
  await report(`Chromium ${browser.version()}`, 'import', '/index.js', async (expression) => {
    // Each page has a context of its own, so no download or compiled code is cached.
    const page = await browser.newPage();
    await page.goto(`${server.url}package.json`);
    const times = await page.evaluate(expression);
    await page.close();
    return times;
  });
} finally {
  await browser.close();
  await server.close();
}
