import { CodeBlock } from './code.js';
import type { Control } from './controls.js';
import { box, element } from './dom.js';
import { Runner } from '../work/runner.js';
import { Status } from './status.js';

interface CardParts {
  title: string;
  lead: string;
  controls: readonly (Control<unknown> | HTMLElement)[];
  stage: readonly HTMLElement[];
  /** Brings the stage, the status and the code up to date with the controls. What it throws is shown. */
  render: () => void;
}

/** One tool: controls, the result that follows them, and the call that gave it. */
export class Card {
  readonly status = new Status();
  readonly runner = new Runner(this.status);
  readonly code = new CodeBlock();
  readonly element: HTMLElement;

  constructor(private readonly parts: CardParts) {
    const controls = box(
      'controls',
      ...parts.controls.map((each) => (each instanceof HTMLElement ? each : each.element)),
    );
    controls.addEventListener('input', () => this.update());
    this.element = element(
      'section',
      { className: 'card', ariaLabel: parts.title },
      element('header', {}, element('h2', {}, parts.title), element('p', {}, parts.lead)),
      controls,
      box('stage', this.status.element, ...parts.stage),
      this.code.element,
    );
  }

  update(): void {
    try {
      this.parts.render();
    } catch (error) {
      this.runner.stop();
      this.status.fail(error);
    }
  }
}
