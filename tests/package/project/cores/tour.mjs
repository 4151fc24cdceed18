// What a user of `ndwindow/parallel` meets, in any host. It imports nothing, so that a bundle holds only what its page does.
export async function tourOfCores({ rolling }) {
  const [height, width] = [300, 400];
  const image = {
    data: new Uint8Array(height * width).map((_, i) => Math.floor(i / width) % 200),
    shape: [height, width],
  };
  const windows = rolling(image, [5, 5], { boundary: 'wrap' });
  let pieces = 0;
  const [maxima, sums] = await Promise.all([windows.max({ onProgress: () => pieces++ }), windows.sum()]);

  const controller = new AbortController();
  const aborted = windows.median({ signal: controller.signal, onProgress: () => controller.abort('enough') });
  return {
    maxima: [0, 150, 299].map((row) => maxima.get(row, 0)),
    sum: sums.get(100, 399),
    hasPieces: pieces > 1,
    aborted: await aborted.catch((reason) => reason),
    refused: await windows.sum({ dtype: 'uint8' }).catch((error) => error instanceof RangeError),
  };
}
