// What a careful programmer would write without a library: typed arrays, and the usual algorithm for each job.

const resultFor = (x: Float64Array, size: number): Float64Array => new Float64Array(x.length - size + 1);

export function mean(x: Float64Array, size: number): Float64Array {
  const result = resultFor(x, size);
  let sum = 0;
  for (let i = 0; i < x.length; i++) {
    sum += x[i];
    if (i < size - 1) continue;
    result[i - size + 1] = sum / size;
    sum -= x[i - size + 1];
  }
  return result;
}

export function std(x: Float64Array, size: number): Float64Array {
  const result = resultFor(x, size);
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < x.length; i++) {
    sum += x[i];
    squares += x[i] * x[i];
    if (i < size - 1) continue;
    const oldest = x[i - size + 1];
    result[i - size + 1] = Math.sqrt((squares - (sum * sum) / size) / (size - 1));
    sum -= oldest;
    squares -= oldest * oldest;
  }
  return result;
}

export function max(x: Float64Array, size: number): Float64Array {
  const result = resultFor(x, size);
  const queue = new Int32Array(x.length);
  let head = 0;
  let tail = 0;
  for (let i = 0; i < x.length; i++) {
    while (tail > head && x[queue[tail - 1]] <= x[i]) tail--;
    queue[tail++] = i;
    if (queue[head] <= i - size) head++;
    if (i >= size - 1) result[i - size + 1] = x[queue[head]];
  }
  return result;
}

function positionIn(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function median(x: Float64Array, size: number): Float64Array {
  const result = resultFor(x, size);
  const sorted = x.slice(0, size).sort();
  for (let i = 0; i < result.length; i++) {
    result[i] = (sorted[(size - 1) >> 1] + sorted[size >> 1]) / 2;
    if (i + size === x.length) break;
    const from = positionIn(sorted, x[i]);
    const to = positionIn(sorted, x[i + size]);
    if (to > from) sorted.copyWithin(from, from + 1, to);
    else sorted.copyWithin(to + 1, to, from);
    sorted[to > from ? to - 1 : to] = x[i + size];
  }
  return result;
}

export function frames(x: Float64Array, size: number, step: number): Float64Array {
  const count = Math.floor((x.length - size) / step) + 1;
  const result = new Float64Array(count * size);
  for (let i = 0; i < count; i++) result.set(x.subarray(i * step, i * step + size), i * size);
  return result;
}

/** Of the first `side` × `side` values as a square: the maximum of each 2 × 2 block. */
export function pooled(x: Float64Array, side: number): Float64Array {
  const result = new Float64Array((side * side) / 4);
  let next = 0;
  for (let row = 0; row < side; row += 2) {
    for (let at = row * side; at < (row + 1) * side; at += 2) {
      result[next++] = Math.max(x[at], x[at + 1], x[at + side], x[at + side + 1]);
    }
  }
  return result;
}
