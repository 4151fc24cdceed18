// Data that arrives a value or a frame at a time.
import { noise, random } from '../inputs.mjs';
import { DRIFT } from './common.mjs';

const SIZE = 10000;

class RunningMean {
  ring = new Float64Array(SIZE);
  slot = 0;
  count = 0;
  sum = 0;

  add(value) {
    this.sum += value - this.ring[this.slot];
    this.ring[this.slot] = value;
    if (++this.slot === SIZE) this.slot = 0;
    if (this.count < SIZE) this.count++;
  }

  mean() {
    return this.sum / this.count;
  }
}

class SortedWindow {
  ring = new Float64Array(SIZE);
  sorted = new Float64Array(SIZE);
  seen = 0;
  count = 0;

  /** The first place in `sorted` that holds no less than `value`. */
  placeOf(value) {
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >> 1;
      if (this.sorted[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  add(value) {
    const slot = this.seen++ % SIZE;
    if (this.count === SIZE) {
      const oldest = this.placeOf(this.ring[slot]);
      this.sorted.copyWithin(oldest, oldest + 1, this.count--);
    }
    const place = this.placeOf(value);
    this.sorted.copyWithin(place + 1, place, this.count++);
    this.sorted[place] = this.ring[slot] = value;
  }

  quantile(q) {
    const place = q * (this.count - 1);
    const below = Math.floor(place);
    return this.sorted[below] + (place - below) * (this.sorted[Math.ceil(place)] - this.sorted[below]);
  }
}

/** A window of time in two plain lists, with a running total. A late value is spliced in. */
class SplicedMean {
  values = [];
  times = [];
  oldest = 0;
  sum = 0;

  add(value, time) {
    const { values, times } = this;
    let place = times.length;
    while (place > this.oldest && times[place - 1] > time) place--;
    if (place === times.length) {
      values.push(value);
      times.push(time);
    } else {
      values.splice(place, 0, value);
      times.splice(place, 0, time);
    }
    this.sum += value;
    while (times[this.oldest] <= time - SIZE) this.sum -= values[this.oldest++];
  }

  mean() {
    return this.sum / (this.times.length - this.oldest);
  }
}

/** Adds the values one by one, and reads the window after each. */
function feed(x, window, read) {
  const out = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) {
    window.add(x[i]);
    out[i] = read(window);
  }
  return out;
}

const fed = (about, length, Plain, read) => ({
  about,
  tolerance: DRIFT,
  prepare(nd) {
    const x = noise(length);
    return { plain: () => feed(x, new Plain(), read), ours: () => feed(x, nd.liveWindow({ size: SIZE }), read) };
  },
});

const mean = (window) => window.mean();

export const live = {
  'live-mean': fed('`liveWindow` of 10k: 200k values, with the mean after each', 2e5, RunningMean, mean),
  'live-p95': fed('the same with 30k values and the 95th percentile', 3e4, SortedWindow, (window) =>
    window.quantile(0.95),
  ),
  'live-late': {
    about: '`liveWindow` with a span of 10k values: 200k, of which 3% come late, with the mean after each',
    tolerance: DRIFT,
    prepare(nd) {
      const x = noise(2e5);
      const times = x.map((_, i) => (i % 33 === 32 ? i - (i % 200) : i));
      const feedTimed = (window) => x.map((value, i) => (window.add(value, times[i]), window.mean()));
      return { plain: () => feedTimed(new SplicedMean()), ours: () => feedTimed(nd.liveWindow({ span: SIZE })) };
    },
  },
  'live-push': {
    about: '`rollingStream` mean of 10k with `reuse`: 30k pushes of one value',
    tolerance: DRIFT,
    prepare(nd) {
      const x = noise(3e4);
      return {
        plain: () => feed(x, new RunningMean(), mean),
        ours() {
          const stream = nd.rollingStream(SIZE, 'mean', { minPeriods: 1, reuse: true });
          return x.map((value) => stream.push(value).data[0]);
        },
      };
    },
  },
  'live-fold': {
    about: '`foldStream` of 2,000 float32 frames of 1,024, step 256, one a push',
    tolerance: DRIFT,
    prepare(nd) {
      const [size, step] = [1024, 256];
      const frames = Array.from({ length: 2000 }, (_, seed) => ({
        data: random(Float32Array, size, seed),
        shape: [1, size],
      }));
      return {
        plain() {
          const pending = new Float32Array(size);
          return frames.map(({ data }) => {
            for (let i = 0; i < size; i++) pending[i] += data[i];
            const done = pending.slice(0, step);
            pending.copyWithin(0, step).fill(0, size - step);
            return done;
          });
        },
        ours() {
          const stream = nd.foldStream(size, { step });
          return frames.map((frame) => stream.push(frame).data);
        },
      };
    },
  },
};
