import { download } from '../files/download.js';
import type { JobInput, JobName, JobResult } from '../work/jobs.js';
import { Runner } from '../work/runner.js';
import { button } from './dom.js';
import { Status } from './status.js';

/** The jobs that make a file. */
type FileJob = { [Name in JobName]: JobResult<Name> extends Blob ? Name : never }[JobName];

/**
 * Saves the result on screen, and is disabled whenever there is none. List it in its card's `downloads`.
 * Each button has a Worker of its own, so neither a moved control nor another button ends its work.
 */
export class DownloadButton {
  readonly status = new Status();
  readonly element: HTMLButtonElement;
  private readonly runner = new Runner(this.status);
  private save?: () => void;
  private isResultCurrent = false;

  constructor(label: string) {
    this.element = button(label, () => this.save?.());
    this.status.onChange(() => this.refresh());
    this.refresh();
  }

  /** Call this on showing a result. A click then runs `job` on `input`, and saves its file as `name`. */
  offer<Name extends FileJob>(name: string, job: Name, input: JobInput<Name>): void {
    const save = (): void =>
      this.runner.run(job, input, (blob) => {
        download(name, blob);
        this.status.say(this.save === save ? `Saved ${name}.` : '');
      });
    this.save = save;
    this.refresh();
  }

  /** Forgets the offer, and what was said of it. */
  withdraw(): void {
    this.save = undefined;
    if (this.status.state === 'working') this.refresh();
    else this.status.say('');
  }

  /** Tells whether the card's result matches its controls and its file. */
  follow(isResultCurrent: boolean): void {
    this.isResultCurrent = isResultCurrent;
    this.refresh();
  }

  private refresh(): void {
    this.element.disabled = !this.save || !this.isResultCurrent || this.status.state === 'working';
  }
}
