// Plays the ramp 0, 1, 2, … through an AudioWorklet. An offline context needs no sound card and no click.
import { nextMessage, report } from './report.mjs';

const LENGTH = 1024;

report(async () => {
  const context = new OfflineAudioContext(1, LENGTH, 44_100);
  await context.audioWorklet.addModule(new URL('audio-thread.mjs', import.meta.url));
  const buffer = context.createBuffer(1, LENGTH, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: LENGTH }, (_, time) => time),
    0,
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  const node = new AudioWorkletNode(context, 'analyser', { processorOptions: { length: LENGTH } });
  source.connect(node).connect(context.destination);
  source.start();
  const failure = new Promise((_, reject) => (node.onprocessorerror = ({ message }) => reject(new Error(message))));
  const [message, rendered] = await Promise.race([
    Promise.all([nextMessage(node.port), context.startRendering()]),
    failure,
  ]);
  return { ...message, smoothed: [...rendered.getChannelData(0)] };
});
