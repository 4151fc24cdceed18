import { samples, toNpy, type Samples } from 'ndwindow';
import { LIMITS } from '../files/limits.js';
import { megabytes } from '../ui/format.js';
import type { Progress } from '../work/progress.js';
import { codesOf } from './groups.js';
import { stacked, type Series } from './series.js';

const PREVIEWS = 8;

export interface TrainingTask extends Omit<Series, 'time'> {
  options: { inputLength: number; targetLength: number; step: number; skipMissing: true; dtype: 'float32' };
}

export interface SamplePreview {
  start: number;
  /** Of the first column. */
  x: Float32Array;
  y: Float32Array;
}

const samplesOf = ({ columns, groups, options }: TrainingTask): Samples<'float32'> =>
  samples(stacked(columns), { ...options, groups: groups && codesOf(groups) });

export function previewSamples(task: TrainingTask): { count: number; previews: SamplePreview[] } {
  const singles = samplesOf(task).with({ batchSize: 1 });
  const length = Math.min(PREVIEWS, singles.count);
  const previews = Array.from({ length }, (_, i) => {
    const { x, y, starts } = singles.at(Math.floor((i * singles.count) / length));
    return { start: starts[0], x: x.pick(0, null, 0).copy().data, y: y.pick(0, null, 0).copy().data };
  });
  return { count: singles.count, previews };
}

export function samplesAsNpy(task: TrainingTask & { part: 'x' | 'y' }, progress: Progress): Blob {
  progress('Cutting samples');
  const all = samplesOf(task);
  const { inputLength, targetLength } = task.options;
  const bytes = all.count * (inputLength + targetLength) * task.columns.length * Float32Array.BYTES_PER_ELEMENT;
  if (bytes > LIMITS.download) {
    throw new Error(
      `x and y would take ${megabytes(bytes)}, and the limit is ${megabytes(LIMITS.download)}. Choose a larger step or shorter windows.`,
    );
  }
  const batch = all.with({ batchSize: all.count }).at(0);
  progress('Writing the file', 0.5);
  return new Blob([toNpy(batch[task.part])]);
}
