import type { Status } from '../ui/status.js';
import type { JobInput, JobName, JobResult, Reply, Request } from './jobs.js';

/** How long a new job waits for the one before. Quick jobs finish, so a dragged slider shows its way. */
const PATIENCE_MS = 400;

interface Job extends Request {
  onResult: (result: never) => void;
}

/** Runs one job at a time in a Worker, and shows its progress. Of the jobs that wait, only the newest runs. */
export class Runner {
  private worker?: Worker;
  private running?: Job;
  private waiting?: Job;
  private patience?: ReturnType<typeof setTimeout>;

  constructor(private readonly status: Status) {
    status.onCancel = () => status.say('Cancelled.', 'cancelled', this.interrupt());
  }

  /** `onResult` should end by telling the status what came of the job. */
  run<Name extends JobName>(name: Name, input: JobInput<Name>, onResult: (result: JobResult<Name>) => void): void {
    this.waiting = { name, input, onResult };
    if (!this.running) return this.startWaiting();
    this.patience ??= setTimeout(() => {
      this.abandonRunning();
      this.startWaiting();
    }, PATIENCE_MS);
  }

  stop(): void {
    this.waiting = undefined;
    this.abandonRunning();
  }

  /** Stops, and gives a function that starts the newest job again, if there was one. */
  private interrupt(): (() => void) | undefined {
    const job = this.waiting ?? this.running;
    this.stop();
    return job && (() => this.run(job.name, job.input as never, job.onResult as never));
  }

  private abandonRunning(): void {
    if (!this.running) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.endRunning();
  }

  private endRunning(): void {
    clearTimeout(this.patience);
    this.running = this.patience = undefined;
  }

  private startWaiting(): void {
    if (!this.waiting) return;
    const { name, input } = (this.running = this.waiting);
    this.waiting = undefined;
    this.status.work('Working');
    (this.worker ??= this.createWorker()).postMessage({ name, input } satisfies Request);
  }

  private createWorker(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = (event: MessageEvent<Reply>) => {
      if (worker === this.worker) this.receive(event.data);
    };
    worker.onerror = (event) => {
      if (worker !== this.worker) return;
      const cause = event.message ?? 'its script did not load';
      this.status.fail(`The background worker stopped: ${cause}.`, this.interrupt());
    };
    return worker;
  }

  private receive(reply: Reply): void {
    if (reply.kind === 'progress') return this.status.work(reply.task, reply.fraction);
    const { onResult } = this.running!;
    this.endRunning();
    try {
      if (reply.kind === 'result') onResult(reply.result as never);
      else this.status.fail(reply.message);
    } catch (error) {
      this.status.fail(error);
    }
    this.startWaiting();
  }
}
