// Word windows as they are usually written.

function windowsInside(ids, ends, width) {
  const count = ends.reduce((n, end, d) => n + Math.max(0, end - (d ? ends[d - 1] : 0) - width + 1), 0);
  const out = new Int32Array(count * width);
  for (let d = 0, o = 0; d < ends.length; d++) {
    for (let i = d ? ends[d - 1] : 0, last = ends[d] - width; i <= last; i++)
      for (let k = 0; k < width; k++) out[o++] = ids[i + k];
  }
  return out;
}

const tokenLimit = (docs) => docs.reduce((n, doc) => n + ((doc.length + 1) >> 1), 0);

/** The usual way: split, then a Map. */
export function text({ data, width }) {
  const vocabulary = new Map(),
    ids = new Int32Array(tokenLimit(data)),
    ends = [];
  let n = 0;
  for (const doc of data) {
    for (const word of doc.split(/\s+/)) {
      if (!word) continue;
      let id = vocabulary.get(word);
      if (id === undefined) vocabulary.set(word, (id = vocabulary.size));
      ids[n++] = id;
    }
    ends.push(n);
  }
  return windowsInside(ids, ends, width);
}
