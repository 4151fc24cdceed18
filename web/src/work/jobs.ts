// Everything that runs in a Worker. Jobs keep no state, so a Worker can be ended at any moment.
import { filterImage, readPicture, tileAndStitch } from '../image/jobs.js';
import { rollSeries, seriesAsCsv } from '../series/rolling-jobs.js';
import { previewSamples, samplesAsNpy } from '../series/training-jobs.js';
import { sampleTable } from '../series/sample.js';
import { race } from '../speed/jobs.js';
import { readTableFile } from '../table/read.js';
import { cutDocuments, readDocuments } from '../text/jobs.js';

export const JOBS = {
  readPicture,
  filterImage,
  tileAndStitch,
  sampleTable,
  readTableFile,
  rollSeries,
  seriesAsCsv,
  previewSamples,
  samplesAsNpy,
  readDocuments,
  cutDocuments,
  race,
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Request {
  name: JobName;
  input: unknown;
}

export type Reply =
  | { kind: 'progress'; task: string; fraction?: number }
  | { kind: 'result'; result: unknown }
  | { kind: 'error'; message: string };
