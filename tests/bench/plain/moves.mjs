// Cutting and folding as careful hand-written loops.

export function frame({ data, width, step }) {
  const count = Math.floor((data.length - width) / step) + 1;
  const out = new data.constructor(count * width);
  if (width >= 48) {
    for (let f = 0; f < count; f++) out.set(data.subarray(f * step, f * step + width), f * width);
  } else {
    for (let f = 0, o = 0; f < count; f++) for (let i = f * step, end = i + width; i < end; i++) out[o++] = data[i];
  }
  return out;
}

export function batches({ data, rows, seq }, emit) {
  const length = Math.floor(data.length / (rows * seq)) * seq;
  for (let c = 0; c < length; c += seq) {
    const x = new Int32Array(rows * seq),
      y = new Int32Array(rows * seq);
    for (let r = 0; r < rows; r++) {
      const from = r * length + c;
      x.set(data.subarray(from, from + seq), r * seq);
      y.set(data.subarray(from + 1, from + seq), r * seq);
      y[r * seq + seq - 1] = data[r * length + ((c + seq) % length)];
    }
    emit(x);
    emit(y);
  }
}

export function shuffled({ data, features, width, batch, starts }, emit) {
  const size = width * features;
  for (let b = 0; b < starts.length; b += batch) {
    const out = new Float32Array(batch * size);
    for (let k = 0; k < batch; k++) {
      const from = starts[b + k] * features;
      out.set(data.subarray(from, from + size), k * size);
    }
    emit(out);
  }
}

export function patches({ data, side, size, rows, cols }) {
  const out = new Float32Array(rows.length * size * size),
    half = size >> 1;
  for (let p = 0, o = 0; p < rows.length; p++) {
    const top = rows[p] - half,
      left = cols[p] - half;
    if (top >= 0 && left >= 0 && top + size <= side && left + size <= side) {
      for (let y = 0, from = top * side + left; y < size; y++, from += side) {
        for (let x = 0; x < size; x++) out[o++] = data[from + x];
      }
    } else {
      for (let y = 0; y < size; y++) {
        const row = ((top + y + side) % side) * side;
        for (let x = 0; x < size; x++) out[o++] = data[row + ((left + x + side) % side)];
      }
    }
  }
  return out;
}

/** Each output row is one shifted plane: copy it whole, then zero the column that wrapped. */
export function im2col({ data, channels, side }) {
  const area = side * side,
    out = new Float32Array(channels * 9 * area);
  for (let c = 0, o = 0; c < channels; c++) {
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++, o += area) {
        const shift = dy * side + dx,
          lo = Math.max(0, -shift),
          hi = Math.min(area, area - shift);
        out.set(data.subarray(c * area + lo + shift, c * area + hi + shift), o + lo);
        if (dx) for (let i = dx < 0 ? 0 : side - 1; i < area; i += side) out[o + i] = 0;
      }
    }
  }
  return out;
}

/** Add the part of each frame that overlaps earlier ones; copy the rest. */
export function fold({ data, width, step }) {
  const count = data.length / width,
    overlap = width - step,
    out = new Float32Array((count - 1) * step + width);
  for (let f = 0; f < count; f++) {
    const i = f * width,
      o = f * step;
    let k = 0;
    for (; k + 4 <= overlap; k += 4) {
      out[o + k] += data[i + k];
      out[o + k + 1] += data[i + k + 1];
      out[o + k + 2] += data[i + k + 2];
      out[o + k + 3] += data[i + k + 3];
    }
    for (; k < overlap; k++) out[o + k] += data[i + k];
    out.set(data.subarray(i + overlap, i + width), o + overlap);
  }
  return out;
}
