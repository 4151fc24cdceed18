import { Runner } from '../work/runner.js';
import { address } from './address.js';
import { CodeBlock } from './code.js';
import { box, element } from './dom.js';
import type { DownloadButton } from './download-button.js';
import { Settings, type Setting } from './settings.js';
import { Status } from './status.js';

interface CardParts {
  title: string;
  lead: string;
  controls: readonly ({ element: HTMLElement } | HTMLElement)[];
  /** What the address keeps, under a prefix that no other card has. */
  settings?: [prefix: string, settings: Record<string, Setting>];
  /** The status of the drop zone that feeds the card. Unless it is 'done', the card has no data, and waits. */
  source?: Status;
  stage: readonly HTMLElement[];
  downloads?: readonly DownloadButton[];
  /** Brings the stage, the status, the code and the downloads up to date with the controls. What it throws is shown. */
  render: () => void;
}

const NO_DATA = 'There is no data to show. See the message above.';

/** One tool: controls, the result that follows them, and the call that gave it. */
export class Card {
  readonly status = new Status();
  readonly runner = new Runner(this.status);
  readonly code = new CodeBlock();
  readonly settings: Settings;
  private readonly noData = element('p', { className: 'hint no-data', hidden: true }, NO_DATA);
  readonly element: HTMLElement;

  constructor(private readonly parts: CardParts) {
    const { title, lead, settings = ['', {}], source, stage, downloads = [] } = parts;
    const controls = box(
      'controls',
      ...parts.controls.map((each) => (each instanceof HTMLElement ? each : each.element)),
    );
    const saving = box(
      'downloads',
      box('actions', ...downloads.map((each) => each.element)),
      ...downloads.map((each) => each.status.element),
    );
    saving.hidden = downloads.length === 0;
    this.element = element(
      'section',
      { className: 'card', ariaLabel: title },
      element('header', {}, element('h2', {}, title), element('p', {}, lead)),
      controls,
      box('stage', this.status.element, this.noData, ...stage, saving),
      this.code.element,
    );
    this.settings = new Settings(...settings);
    controls.addEventListener('input', () => this.update());
    address.onChange(() => this.settings.restore() && this.update());
    this.status.onChange(() => this.markResult());
    source?.onChange(() => (this.hasData ? this.markResult() : this.dropResult()));
  }

  /** Call this once the source has said what it loaded. */
  update(): void {
    this.settings.save();
    if (!this.hasData) return;
    for (const each of this.parts.downloads ?? []) each.withdraw();
    try {
      this.parts.render();
    } catch (error) {
      this.runner.stop();
      this.status.fail(error);
    }
  }

  private get hasData(): boolean {
    return (this.parts.source?.state ?? 'done') === 'done';
  }

  /** The file has gone, and with it go the work on it, its downloads and its messages. */
  private dropResult(): void {
    this.runner.stop();
    for (const each of this.parts.downloads ?? []) each.withdraw();
    this.status.say('');
  }

  private markResult(): void {
    const isCurrent = this.hasData && this.status.state === 'done';
    this.noData.hidden = this.hasData || this.parts.source?.state === 'working';
    this.element.classList.toggle('outdated', !isCurrent);
    this.code.follow(isCurrent);
    for (const each of this.parts.downloads ?? []) each.follow(isCurrent);
  }
}
