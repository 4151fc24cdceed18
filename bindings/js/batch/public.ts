// What this folder exports from `ndwindow`.
export type { Batch } from './batch-cuts.js';
export { batches, type BatchesOptions } from './batches.js';
export type { AsyncSamples, SampleBatch, SampleInput, Samples, SamplesOptions } from './sample-types.js';
export { samples } from './samples.js';
export type { AsyncSequence, Sequence } from './sequence.js';
