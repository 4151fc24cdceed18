// Trains a one-step forecaster of a sine wave.
import * as tf from '@tensorflow/tfjs';
import { array, samples, windows, type Samples } from 'ndwindow';

const inputLength = 8;
const wave = Float32Array.from({ length: 400 }, (_, time) => Math.sin(time / 3));
const [train, test] = samples(wave, { inputLength, batchSize: 16, shuffle: true, seed: 1 }).split([0.8, 0.2]);

function datasetOf(sequence: Samples<'float32'>) {
  let epoch = 0;
  return tf.data.generator(function* () {
    for (const { x, y } of sequence.epoch(epoch++)) {
      yield { xs: tf.tensor(x.data, x.shape), ys: tf.tensor(y.data, y.shape) };
    }
  });
}

await tf.setBackend('cpu');
const layer = tf.layers.dense({ units: 1, inputShape: [inputLength], kernelInitializer: 'zeros' });
const model = tf.sequential({ layers: [layer] });
model.compile({ optimizer: tf.train.sgd(0.01), loss: 'meanSquaredError' });
const validationData = datasetOf(test.with({ shuffle: false }));
const { history } = await model.fitDataset(datasetOf(train), { epochs: 5, validationData, verbose: 0 });

const signal = tf.range(0, 7);
const theirs = tf.signal.frame(signal, 3, 2, true);
const ours = windows(signal.dataSync(), 3, { step: 2, pad: 'end' });

console.log(
  JSON.stringify({
    loss: history.loss,
    testLoss: history.val_loss,
    theirFrames: array({ data: theirs.dataSync(), shape: theirs.shape }).toArray(),
    ourFrames: ours.toArray(),
  }),
);
