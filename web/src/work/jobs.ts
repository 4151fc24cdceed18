// Everything that runs in a Worker. Jobs keep nothing that they cannot make again, so a Worker can be ended at any moment.
import * as image from '../image/jobs.js';
import * as series from '../series/jobs.js';
import * as speed from '../speed/jobs.js';
import * as text from '../text/jobs.js';
import * as tokens from '../tokens/jobs.js';

export const JOBS = { ...image, ...series, ...speed, ...text, ...tokens };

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
