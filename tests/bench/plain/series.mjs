// Rolling statistics of a series as careful hand-written loops. They ignore NaN, and their sums drift.

/** Uncompensated running sum. */
export function rollMean({ data, width }) {
  const out = new Float64Array(data.length - width + 1),
    scale = 1 / width;
  let sum = 0;
  for (let i = 0; i < width; i++) sum += data[i];
  out[0] = sum * scale;
  for (let i = 1; i < out.length; i++) out[i] = (sum += data[i + width - 1] - data[i - 1]) * scale;
  return out;
}

/** Sliding Welford update, never re-seeded. */
export function rollStd({ data, width }) {
  const out = new Float64Array(data.length - width + 1),
    perItem = 1 / width,
    perDof = 1 / (width - 1);
  let mean = 0,
    m2 = 0;
  for (let i = 0; i < width; i++) mean += data[i] * perItem;
  for (let i = 0; i < width; i++) m2 += (data[i] - mean) * (data[i] - mean);
  out[0] = Math.sqrt(m2 * perDof);
  for (let i = 1; i < out.length; i++) {
    const enter = data[i + width - 1],
      leave = data[i - 1],
      before = mean;
    mean += (enter - leave) * perItem;
    m2 += (enter - leave) * (enter - mean + leave - before);
    out[i] = m2 > 0 ? Math.sqrt(m2 * perDof) : 0;
  }
  return out;
}

/** van Herk / Gil-Werman: suffix maxima of one block, joined with prefix maxima of the next. */
export function slidingMax(src, width, out, offset, count) {
  for (let start = 0; start < count; start += width) {
    const end = Math.min(start + width, count);
    let m = -Infinity;
    for (let i = start + width - 1; i >= end; i--) if (src[i] > m) m = src[i];
    for (let i = end - 1; i >= start; i--) {
      if (src[i] > m) m = src[i];
      out[offset + i] = m;
    }
    m = -Infinity;
    for (let i = start + 1; i < end; i++) {
      if (src[i + width - 1] > m) m = src[i + width - 1];
      if (m > out[offset + i]) out[offset + i] = m;
    }
  }
}

export function rollMax({ data, width }) {
  const out = new Float64Array(data.length - width + 1);
  slidingMax(data, width, out, 0, out.length);
  return out;
}

/** Odd widths. Two indexed heaps, O(n log width): the new value replaces the oldest in place. */
export function rollMedian({ data, width }) {
  const out = new Float64Array(data.length - width + 1),
    half = width >> 1;
  // Both are 1-based min-heaps in one array: the low half, negated, at 0; the high half at `high`.
  const high = half + 2,
    key = new Float64Array(width + 3),
    slot = new Int32Array(width + 3),
    where = new Int32Array(width);
  const order = Array.from({ length: width }, (_, i) => i).sort((a, b) => data[a] - data[b]);
  order.forEach((s, rank) => {
    const p = rank <= half ? half - rank + 1 : high + rank - half;
    key[p] = rank <= half ? -data[s] : data[s];
    where[(slot[p] = s)] = p;
  });
  function sift(base, size, i, s) {
    const v = key[base + i];
    for (let up; i > 1 && key[base + (up = i >> 1)] > v; i = up) {
      key[base + i] = key[base + up];
      where[(slot[base + i] = slot[base + up])] = base + i;
    }
    for (let down; (down = 2 * i) <= size; i = down) {
      if (down < size) down += +(key[base + down + 1] < key[base + down]);
      if (key[base + down] >= v) break;
      key[base + i] = key[base + down];
      where[(slot[base + i] = slot[base + down])] = base + i;
    }
    key[base + i] = v;
    where[(slot[base + i] = s)] = base + i;
  }
  out[0] = -key[1];
  for (let i = 1, s = 0; i < out.length; i++, s = s + 1 === width ? 0 : s + 1) {
    const p = where[s],
      v = data[i + width - 1];
    key[p] = p < high ? -v : v;
    if (p < high) sift(0, half + 1, p, s);
    else sift(high, half, p - high, s);
    if (half && -key[1] > key[high + 1]) {
      const lowKey = key[1],
        lowSlot = slot[1],
        highSlot = slot[high + 1];
      key[1] = -key[high + 1];
      key[high + 1] = -lowKey;
      sift(0, half + 1, 1, highSlot);
      sift(high, half, 1, lowSlot);
    }
    out[i] = -key[1];
  }
  return out;
}
