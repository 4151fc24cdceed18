/* global AudioWorkletProcessor, registerProcessor */
import { nd } from './unbundled.mjs';

const [size, overlap] = [512, 384];
const hann = Float32Array.from({ length: size }, (_, i) => Math.sin((Math.PI * i) / size) ** 2);

class RoundTrip extends AudioWorkletProcessor {
  cut = nd.windowStream(size, { overlap, pad: { before: overlap }, reuse: true });
  join = nd.foldStream(size, { overlap, weights: 'hann', reduce: 'wola', empty: 0, reuse: true });
  tapered = new Float32Array(size);

  process([[block]], [[output]]) {
    output.set(this.join.push(this.cut.push(block).copy({ scale: hann, out: this.tapered })).data);
    return true;
  }
}

registerProcessor('round-trip', RoundTrip);
