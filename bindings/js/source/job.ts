// Asynchronous work that can be cancelled, and that shares the reads and the event loop with other work.
import { wrongKind } from '../check/describe.js';
import { isObject } from '../check/values.js';
import type { Signal } from './types.js';

/** The most reads of one queue that run at a time. */
const MOST_READS = 16;
/** The milliseconds of work after which `Job.pause` lets the event loop run. */
const TIME_SLICE = 20;

/** What a read is cancelled through. Node makes the signal only when it is asked for, which takes longer than a short read. */
export interface Cancel {
  readonly signal: Signal;
}

interface Waiter {
  readonly wake: () => void;
  next?: Waiter;
}

/** Runs reads in the order in which they come, a few at a time. A linked list, since a batch may queue 100,000. */
export class ReadQueue {
  #running = 0;
  #first: Waiter | undefined;
  #last: Waiter | undefined;

  async run<T>(read: () => Promise<T>): Promise<T> {
    if (this.#running < MOST_READS) this.#running++;
    else await new Promise<void>((wake) => this.#append({ wake }));
    try {
      return await read();
    } finally {
      const waiter = this.#first;
      this.#first = waiter?.next;
      if (waiter === undefined) this.#running--;
      else waiter.wake();
    }
  }

  #append(waiter: Waiter): void {
    if (this.#first === undefined) this.#first = waiter;
    else (this.#last as Waiter).next = waiter;
    this.#last = waiter;
  }
}

/** One loop or call, whose reads are cancelled together. */
export class Job {
  /** The public function, for messages. */
  readonly fn: string;
  /** Each read has a signal of its own, since listeners that are left on a shared one would pile up over an epoch. */
  readonly #running = new Set<AbortController>();
  #queue: ReadQueue | undefined;
  #cancelled: { readonly reason: unknown } | undefined;
  #pausedAt = performance.now();

  constructor(fn: string) {
    this.fn = fn;
  }

  /** `queue` is the source's. A job that reads two sources keeps to that of the first, so that one limit covers both. */
  read<T>(queue: ReadQueue, read: (cancel: Cancel) => Promise<T>): Promise<T> {
    return (this.#queue ??= queue).run(async () => {
      this.throwIfCancelled();
      const controller = new AbortController();
      this.#running.add(controller);
      try {
        return await read(controller);
      } finally {
        this.#running.delete(controller);
      }
    });
  }

  cancel(reason?: unknown): void {
    this.#cancelled ??= { reason };
    for (const controller of this.#running) controller.abort(reason);
  }

  throwIfCancelled(): void {
    if (this.#cancelled !== undefined) throw this.#cancelled.reason;
  }

  /** Lets timers, input and painting run, if it has not for a while. */
  async pause(): Promise<void> {
    if (performance.now() - this.#pausedAt < TIME_SLICE) return;
    // A timer would do, but in a hidden tab it waits a second or more.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(0);
    });
    port1.close();
    this.#pausedAt = performance.now();
  }
}

function readSignal(fn: string, value: unknown): AbortSignal | undefined {
  if (value === undefined || (isObject(value) && typeof value.throwIfAborted === 'function'))
    return value as AbortSignal | undefined;
  throw wrongKind(fn, 'signal', 'an AbortSignal', value);
}

/**
 * Gives `work` a job, and cancels what is left of that when the work ends or fails. An abort of the user's `signal`
 * rejects at once, whatever the work is waiting for.
 */
export async function runJob<T>(fn: string, givenSignal: unknown, work: (job: Job) => Promise<T>): Promise<T> {
  const signal = readSignal(fn, givenSignal);
  signal?.throwIfAborted();
  const job = new Job(fn);
  let abort = (): void => undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      abort = () => {
        job.cancel(signal?.reason);
        reject(signal?.reason as Error);
      };
      signal?.addEventListener('abort', abort);
      work(job).then(resolve, reject);
    });
  } finally {
    signal?.removeEventListener('abort', abort);
    job.cancel();
  }
}
