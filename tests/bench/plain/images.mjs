// Image filters as careful hand-written loops, with the edge repeated.
import { slidingMax } from './series.mjs';

// Branch-free on small integers; Math.min and ?: mispredict on noise.
const min = (a, b) => b + ((a - b) & ((a - b) >> 31));
const max = (a, b) => a - ((a - b) & ((a - b) >> 31));
const mid = (a, b, c) => max(min(a, b), min(max(a, b), c));

/** 3x3 only. Sort each column once; the median is mid(max of lows, mid of mids, min of highs). */
export function median2d({ data, side }) {
  const out = new Uint8Array(side * side);
  const lo = new Int32Array(side + 2),
    md = new Int32Array(side + 2),
    hi = new Int32Array(side + 2);
  for (let y = 0; y < side; y++) {
    const row = y * side,
      above = y ? row - side : row,
      below = y < side - 1 ? row + side : row;
    for (let x = 0; x < side; x++) {
      const a = data[above + x],
        b = data[row + x],
        c = data[below + x];
      const l = min(min(a, b), c),
        h = max(max(a, b), c);
      lo[x + 1] = l;
      hi[x + 1] = h;
      md[x + 1] = a + b + c - l - h;
    }
    for (const line of [lo, md, hi]) [line[0], line[side + 1]] = [line[1], line[side]];
    for (let x = 0; x < side; x++) {
      out[row + x] = mid(
        max(max(lo[x], lo[x + 1]), lo[x + 2]),
        mid(md[x], md[x + 1], md[x + 2]),
        min(min(hi[x], hi[x + 1]), hi[x + 2]),
      );
    }
  }
  return out;
}

/** Separable van Herk / Gil-Werman, a row at a time in both passes. */
export function max2d({ data, side, size }) {
  const half = size >> 1,
    out = new Float32Array(side * side);
  const line = new Float32Array(side + size - 1),
    run = new Float32Array(side);
  const rowAt = (i) => Math.min(side - 1, Math.max(0, i - half)) * side;
  const absorb = (from) => {
    for (let x = 0; x < side; x++) if (data[from + x] > run[x]) run[x] = data[from + x];
  };
  for (let start = 0; start < side; start += size) {
    run.fill(-Infinity);
    for (let y = start + size - 1; y >= start; y--) {
      absorb(rowAt(y));
      if (y < side) out.set(run, y * side);
    }
    run.fill(-Infinity);
    for (let y = start; y < Math.min(start + size, side); y++) {
      if (y > start) absorb(rowAt(y + size - 1));
      for (let x = 0, o = y * side; x < side; x++, o++) line[half + x] = run[x] > out[o] ? run[x] : out[o];
      line.fill(line[half], 0, half).fill(line[half + side - 1], half + side);
      slidingMax(line, size, out, y * side, side);
    }
  }
  return out;
}

/** Running column sums, then a running sum along each row, both in float64. */
export function mean2d({ data, side, size }) {
  const half = size >> 1,
    scale = 1 / (size * size);
  const out = new Float32Array(side * side),
    sums = new Float64Array(side + size);
  const rowAt = (y) => Math.min(side - 1, Math.max(0, y)) * side;
  for (let y = -half - 1; y < half; y++)
    for (let x = 0, from = rowAt(y); x < side; x++) sums[half + x] += data[from + x];
  for (let y = 0; y < side; y++) {
    const enter = rowAt(y + half),
      leave = rowAt(y - half - 1);
    for (let x = 0; x < side; x++) sums[half + x] += data[enter + x] - data[leave + x];
    sums.fill(sums[half], 0, half).fill(sums[half + side - 1], half + side);
    let sum = 0;
    for (let x = 0; x < size; x++) sum += sums[x];
    for (let x = 0, o = y * side; x < side; x++) {
      out[o + x] = sum * scale;
      sum += sums[x + size] - sums[x];
    }
  }
  return out;
}
