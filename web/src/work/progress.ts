/** Tells the page what a job is doing, and how much of the job, from 0 to 1, is done. */
export type Progress = (task: string, fraction?: number) => void;

/** A function's result, and the milliseconds that it took. */
export function timed<T>(work: () => T): [result: T, ms: number] {
  const start = performance.now();
  const result = work();
  return [result, performance.now() - start];
}
