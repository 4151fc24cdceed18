import { box, button, element, span } from './dom.js';
import { messageOf } from './format.js';

type State = 'working' | 'done' | 'cancelled' | 'failed';

/** One line that says what came of the last action, how far the present one is, or what went wrong. */
export class Status {
  onCancel = (): void => undefined;
  private readonly listeners: (() => void)[] = [];
  private readonly summary = element('p', { className: 'summary', role: 'status' });
  private readonly problem = element('p', { className: 'problem', role: 'alert' });
  private readonly task = span('task');
  private readonly bar = element('progress', { ariaLabel: 'Progress' });
  private readonly working = box(
    'working',
    this.task,
    this.bar,
    button('Cancel', () => this.onCancel()),
  );
  private readonly retry = button('', () => undefined, 'retry');
  readonly element = box('status', this.summary, this.working, this.problem, this.retry);

  constructor() {
    this.say('');
  }

  get state(): State {
    return this.element.dataset.state as State;
  }

  /** Calls `listener` after each thing that the status is told. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** `fraction` is from 0 to 1, or absent during a single call of unknown length. */
  work(task: string, fraction?: number): void {
    this.task.textContent = task;
    if (fraction === undefined) this.bar.removeAttribute('value');
    else this.bar.value = fraction;
    this.problem.textContent = '';
    this.enter('working');
  }

  /** With `again`, a button beside the summary calls it. */
  say(summary: string, state: 'done' | 'cancelled' = 'done', again?: () => void): void {
    this.summary.textContent = summary;
    this.problem.textContent = '';
    this.enter(state, again);
  }

  /** With `retry`, a button beside the message calls it. */
  fail(error: unknown, retry?: () => void): void {
    this.problem.textContent = messageOf(error);
    this.enter('failed', retry);
  }

  private enter(state: State, retry?: () => void): void {
    this.retry.textContent = state === 'cancelled' ? 'Run again' : 'Try again';
    this.retry.hidden = !retry;
    this.retry.onclick = retry ?? null;
    this.element.dataset.state = state;
    for (const listener of this.listeners) listener();
  }
}
