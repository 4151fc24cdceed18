// The Workers, which start when there is work for them, and serve every call after that.
import { wrongKind } from '../check/describe.js';
import { readOptions } from '../check/options.js';
import { integer, isObject } from '../check/values.js';
import type { FixedTask } from '../rolling/fixed.js';
import type { Reply } from './serve.js';
import type { WorkerLike } from './types.js';

/** Beyond any machine's cores. More would be a mistake that takes the process down. */
const MOST_WORKERS = 1024;

const ADVICE = 'If it cannot find or load its script, ndwindow/worker, give setWorkers a function that creates it';

/** The members of both kinds of Worker. Node's have the first three. */
interface AnyWorker {
  on?(event: string, listener: (detail: never) => void): void;
  ref?(): void;
  unref?(): void;
  addEventListener(event: string, listener: (event: MessageEvent & ErrorEvent) => void): void;
  postMessage(task: FixedTask, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

interface Waiter {
  readonly fn: string;
  /** The size of the buffer that went with the task. */
  readonly bytes: number;
  readonly resolve: (buffer: ArrayBuffer) => void;
  readonly reject: (error: Error) => void;
}

function lost(fn: string, cause: unknown): Error {
  const detail = isObject(cause) && typeof cause.message === 'string' ? ` (${cause.message})` : '';
  return new Error(`${fn}: a Worker died or did not start${detail}. ${ADVICE}`, { cause });
}

/** One Worker, and the tasks that it has yet to answer. */
class Thread {
  readonly waiting: Waiter[] = [];
  /** It takes no more tasks, and ends once it has answered those that it has. */
  isRetired = false;
  readonly #worker: AnyWorker;

  constructor(worker: AnyWorker) {
    this.#worker = worker;
    const answer = (reply?: Reply): void => this.#answer(reply);
    const fail = (cause: unknown): void => this.#fail(cause);
    if (worker.on) worker.on('message', answer);
    else worker.addEventListener('message', ({ data }) => answer(data as Reply));
    for (const event of ['error', 'messageerror', 'exit']) {
      if (worker.on) worker.on(event, fail);
      else worker.addEventListener(event, (cause) => (cause.preventDefault(), fail(cause)));
    }
  }

  run(task: FixedTask): Promise<ArrayBuffer> {
    return new Promise((resolve, reject) => {
      const buffer = task.out.base.buffer as ArrayBuffer;
      const bytes = buffer.byteLength;
      this.#worker.postMessage(task, [buffer]);
      this.#worker.ref?.();
      this.waiting.push({ fn: task.fn, bytes, resolve, reject });
    });
  }

  retire(): void {
    this.isRetired = true;
    this.#rest();
  }

  /** Replies are matched to tasks by their order, so after any other message none could be trusted. */
  #answer(reply?: Reply): void {
    if (!reply?.buffer || reply.buffer.byteLength !== this.waiting[0]?.bytes)
      return this.#fail(new Error('it posted a message that ndwindow/worker does not'));
    const { buffer, failure } = reply;
    const waiter = this.waiting.shift();
    if (failure === undefined) waiter?.resolve(buffer);
    else waiter?.reject(new ({ RangeError, TypeError }[failure.name] ?? Error)(failure.message));
    this.#rest();
  }

  #fail(cause: unknown): void {
    for (const { fn, reject } of this.waiting.splice(0)) reject(lost(fn, cause));
    this.retire();
  }

  /** An idle Worker does not keep Node alive. */
  #rest(): void {
    if (this.waiting.length > 0) return;
    if (this.isRetired) this.#worker.terminate();
    else this.#worker.unref?.();
  }
}

export class Pool {
  #threads: Thread[] = [];
  #create: () => WorkerLike;

  constructor(
    public count: number,
    create: () => WorkerLike,
  ) {
    this.#create = create;
  }

  /** Takes the options of `setWorkers`. Work that is under way ends in the Workers that have it. */
  configure(options: unknown): void {
    const fn = 'setWorkers';
    const { count = this.count, create = this.#create } = readOptions(fn, options, ['count', 'create']);
    if (typeof create !== 'function') throw wrongKind(fn, 'create', 'a function that gives a new Worker', create);
    this.count = integer(fn, 'count', count, 1, MOST_WORKERS);
    for (const thread of this.#threads.splice(create === this.#create ? this.count : 0)) thread.retire();
    this.#create = create as () => WorkerLike;
  }

  /** Has the least busy Worker fill the task's `out`. All its arrays lie in one buffer, which this takes and gives back. */
  run(task: FixedTask): Promise<ArrayBuffer> {
    const threads = (this.#threads = this.#threads.filter(({ isRetired }) => !isRetired));
    threads.sort((a, b) => a.waiting.length - b.waiting.length);
    if (threads.length < this.count && threads[0]?.waiting.length !== 0) threads.unshift(this.#start(task.fn));
    return threads[0].run(task);
  }

  #start(fn: string): Thread {
    let worker: unknown;
    try {
      worker = this.#create();
    } catch (error) {
      throw lost(fn, error);
    }
    if (isObject(worker) && typeof worker.postMessage === 'function') return new Thread(worker as unknown as AnyWorker);
    throw wrongKind(fn, 'what the create of setWorkers gives', 'a Worker', worker);
  }
}
