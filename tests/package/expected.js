/** What project/tour.mjs gives in every host. */
export const TOUR = {
  windows: [
    [1, 2],
    [2, 3],
    [3, 1],
  ],
  patch: [
    [
      [8, 6],
      [2, 0],
    ],
  ],
  folded: [1, 2, 1],
  targets: ['1', '0', '3', '2'],
  starts: [0, 1, 2, 3, 4, 5],
  medians: [5, 3],
  longSum: (1000 * (999_000 + 999_999)) / 2,
  pushed: [3, 3],
  text: { ids: [[0, 1, 0], [2]], vocabulary: ['né', '日本', '🙂'] },
  npy: [6, 7, 8],
  npyMagic: [0x93, ...Buffer.from('NUMPY')],
  loneSurrogate: ['\ufffd'],
  signs: [-1, 0, 1],
  error: expect.stringMatching(/^RangeError: windows: step .*got 0/),
};

/** What project/runtimes/import.mjs and require.cjs print. */
export const TOUR_WITH_FILE = { ...TOUR, file: [2, 3] };
