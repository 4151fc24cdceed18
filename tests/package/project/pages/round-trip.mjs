// Plays a chirp through an AudioWorklet that cuts it into tapered frames and joins them again.
import { report } from './report.mjs';

const LENGTH = 2048;

report(async () => {
  const context = new OfflineAudioContext(1, LENGTH, 44_100);
  await context.audioWorklet.addModule(new URL('round-trip-thread.mjs', import.meta.url));
  const input = Float32Array.from({ length: LENGTH }, (_, time) => Math.cos((time * time) / 1000));
  const buffer = context.createBuffer(1, LENGTH, context.sampleRate);
  buffer.copyToChannel(input, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  const node = new AudioWorkletNode(context, 'round-trip');
  source.connect(node).connect(context.destination);
  source.start();
  const failure = new Promise((_, reject) => (node.onprocessorerror = ({ message }) => reject(new Error(message))));
  const rendered = await Promise.race([context.startRendering(), failure]);
  return { input: [...input], output: [...rendered.getChannelData(0)] };
});
