// Seeded inputs. native/jobs.py and native/everyday.py build the same ones.

/** Counter-based uniform in [0, 1), so that NumPy can produce the same stream. */
function uniform(seed, i) {
  let h = (Math.imul(i, 0x9e3779b1) + Math.imul(seed, 0x85ebca6b)) | 0;
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

export function random(Type, n, seed, scale = 1) {
  const out = new Type(n);
  for (let i = 0; i < n; i++) out[i] = uniform(seed, i) * scale;
  return out;
}

/** A random walk with normal steps. */
export function walk(n) {
  const out = new Float64Array(n);
  for (let i = 0, x = 0; i < n; i++) {
    out[i] = x += Math.sqrt(-2 * Math.log(1 - uniform(1, i))) * Math.cos(2 * Math.PI * uniform(2, i));
  }
  return out;
}

/** Float64 values in [-0.5, 0.5). */
export const noise = (n, seed = 4) => random(Float64Array, n, seed).map((value) => value - 0.5);

/** Whole times that rise by 1 to 20. */
export function ticks(n) {
  let time = 0;
  return Float64Array.from(random(Int32Array, n, 5, 20), (gap) => (time += 1 + gap));
}

/** Int32 ids from a vocabulary of 30,000. */
export const tokens = (n, seed = 4) => random(Int32Array, n, seed, 30000);

/** Plain arrays of 1 to `longest` token ids. */
export const tokenRows = (count, longest) =>
  Array.from(random(Int32Array, count, 5, longest), (extra, row) => Array.from(tokens(1 + extra, row)));

/** Short words, all different. */
export const distinctWords = (n) => Array.from({ length: n }, (_, i) => `w${i.toString(36)}`);

/** Documents of about `bytes` ASCII bytes: Zipf(1) words, spaces, a newline every 12 words. */
export function documents(count, bytes, vocabulary) {
  let k = 0;
  const next = () => uniform(3, k++);
  const seen = new Set();
  while (seen.size < vocabulary) {
    const length = 1 + Math.floor(0.4 * Math.log2(seen.size + 2) + 3 * next());
    seen.add(String.fromCharCode(...Array.from({ length }, () => 97 + Math.floor(26 * next()))));
  }
  const words = [...seen];
  let total = 0;
  const cdf = words.map((_, rank) => (total += 1 / (rank + 1)));
  return Array.from({ length: count }, () => {
    const parts = [];
    for (let size = 0, i = 0; size < bytes; i++) {
      const u = next() * total;
      let lo = 0;
      for (let hi = vocabulary - 1; lo < hi;) {
        const mid = (lo + hi) >> 1;
        if (cdf[mid] < u) lo = mid + 1;
        else hi = mid;
      }
      if (i) parts.push(i % 12 ? ' ' : '\n');
      parts.push(words[lo]);
      size += words[lo].length + 1;
    }
    return parts.join('');
  });
}
