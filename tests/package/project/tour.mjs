// A call into each part of the package. It uses only the language itself, so that every host can run it.
export function tour(nd, utils) {
  const image = nd.arange(9).reshape([3, 3]);
  // Spelt in ASCII, so that the text is the same whatever charset this file is read in.
  const { ids, vocabulary } = nd.tokenize(
    ['n%C3%A9 %E6%97%A5%E6%9C%AC n%C3%A9', '%F0%9F%99%82'].map(decodeURIComponent),
  );
  const shuffled = nd.samples(nd.arange(7), { inputLength: 1, shuffle: true });
  return {
    windows: nd.windows([1, 2, 3], 2, { pad: 'end', boundary: 'wrap' }).toArray(),
    patch: nd.patches(image, [[0, 0]], 2, { boundary: 'wrap' }).toArray(),
    folded: nd.fold(nd.windows([1, 1, 1], 2), [3]).toArray(),
    targets: Array.from(nd.batches(nd.arange(4), { batchSize: 2, seqLength: 2, dtype: 'int64' }).at(0).y.data, String),
    starts: [...shuffled.at(0).starts].sort(),
    medians: nd.rolling([5, 1, 9, 3], 3, { pad: 'none' }).median().toArray(),
    longSum: nd.rolling(nd.arange(1_000_000), 1000).sum().get(-1),
    pushed: nd.rollingStream(2, 'max', { pad: 'none' }).push([1, 3, 2]).toArray(),
    text: { ids: ids.toArray(), vocabulary },
    npy: nd.fromNpy(nd.toNpy(image)).at(2).toArray(),
    npyMagic: [...nd.toNpy(image).subarray(0, 6)],
    loneSurrogate: nd.tokenize(String.fromCharCode(0xd800), { split: (text) => [text] }).vocabulary,
    signs: utils.fsign([-2, 0, 5]).toArray(),
    error: errorOf(() => nd.windows([1], 1, { step: 0 })),
  };
}

export function errorOf(call) {
  try {
    call();
    return null;
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}
