import { download } from '../files/download.js';
import { Runner } from '../work/runner.js';
import { box } from './dom.js';
import { Status } from './status.js';

/** Download buttons with a Worker of their own, so that moving a control does not end a download. */
export class Downloads {
  private readonly status = new Status();
  readonly runner = new Runner(this.status);
  readonly element: HTMLElement;

  constructor(...buttons: HTMLElement[]) {
    this.element = box('downloads', box('actions', ...buttons), this.status.element);
  }

  saveAs(name: string): (blob: Blob) => void {
    return (blob) => {
      download(name, blob);
      this.status.say(`Saved ${name}.`);
    };
  }
}
