// The installed files in real browsers, with no bundler.
import { TOUR } from './expected.js';
import { packedProject } from './install.js';
import { visitScript } from './visit.js';

const { folder } = packedProject();

describe.each(['Chromium', 'Firefox'])('in %s', (browser) => {
  describe("under script-src 'self' 'wasm-unsafe-eval'", () => {
    test('a plain module script works', async () => {
      expect(await visitScript(browser, folder, 'pages/plain.mjs')).toEqual(TOUR);
    });

    test('float16 is stored in a Float16Array, rounds as that does, and still comes and goes as bits', async () => {
      expect(await visitScript(browser, folder, 'pages/halves.mjs')).toEqual({
        input: ['float16', true, -2.5],
        joined: [1.5, -2.5, 1, 1.5, -2.5],
        out: [0x3e00, 0xc100],
        sums: [-1],
        saved: [1.5, -2.5],
        roundsAlike: true,
      });
    });

    test('a Worker transfers a result without a copy, and goes on working', async () => {
      expect(await visitScript(browser, folder, 'pages/worker.mjs')).toEqual({ transferred: [1, 2, 2, 3], tour: TOUR });
    });

    test('an AudioWorklet smooths and frames its blocks with streams, and tokenizes text', async () => {
      expect(await visitScript(browser, folder, 'pages/audio.mjs')).toEqual({
        smoothed: [0, 0.5, ...Array.from({ length: 1022 }, (_, index) => index + 1)],
        frameEnds: [
          [0, 399],
          [300, 699],
          [600, 999],
        ],
        tour: TOUR,
      });
    });
  });

  test('a policy that forbids WebAssembly lets the import pass, and a call names the cause and the cure', async () => {
    const headers = { 'Content-Security-Policy': "script-src 'self'" };
    const { thrown } = await visitScript(browser, folder, 'pages/plain.mjs', headers);
    expect(thrown).toMatch(/^Error: arange: .*Content Security Policy.*Add 'wasm-unsafe-eval' to script-src/);
  });
});
