// Streams where only a real browser can show that they work.
import { packedProject } from './install.js';
import { visitScript } from './visit.js';

const { folder } = packedProject();
/** The overlap of the worklet's frames, in samples. */
const DELAY = 384;

describe.each(['Chromium', 'Firefox'])('in %s', (browser) => {
  test('an AudioWorklet that runs a windowStream into a foldStream gives its input back', async () => {
    const { input, output, thrown } = await visitScript(browser, folder, 'pages/round-trip.mjs');
    expect(thrown).toBeUndefined();
    const delayed = [...new Array(DELAY).fill(0), ...input.slice(0, -DELAY)];
    expect(output).toEqual(delayed.map((sample) => expect.closeTo(sample, 6)));
  });

  test('a cancelled pipe resets its stream', async () => {
    expect(await visitScript(browser, folder, 'pages/cancelled-pipe.mjs')).toEqual([10]);
  });
});
