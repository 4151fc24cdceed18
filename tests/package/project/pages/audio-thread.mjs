/* global AudioWorkletProcessor, registerProcessor */
import { nd, takeTour } from './unbundled.mjs';

class Analyser extends AudioWorkletProcessor {
  smoother = nd.rollingStream(3, 'mean', { minPeriods: 1, reuse: true });
  framer = nd.windowStream(400, { step: 300, reuse: true });
  frameEnds = [];

  constructor({ processorOptions }) {
    super();
    this.remaining = processorOptions.length;
    // This compiles the core before the sound starts.
    this.smoother.push(new Float32Array(128));
    this.smoother.flush();
  }

  process([[block]], [[output]]) {
    output.set(this.smoother.push(block).data);
    for (const frame of this.framer.push(block)) this.frameEnds.push([frame.get(0), frame.get(-1)]);
    this.remaining -= block.length;
    if (this.remaining === 0) this.port.postMessage({ frameEnds: this.frameEnds, tour: takeTour() });
    return this.remaining > 0;
  }
}

registerProcessor('analyser', Analyser);
