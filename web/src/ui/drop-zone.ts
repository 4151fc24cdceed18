import { Runner } from '../work/runner.js';
import { box, button, element, span } from './dom.js';
import { megabytes, quoted } from './format.js';
import { Status } from './status.js';

interface DropZoneParts {
  prompt: string;
  accept: string;
  /** The most bytes that the files may have together, which may be `Infinity`. */
  limit: number;
  multiple?: boolean;
  /** Buttons beside the one that opens the file picker. */
  actions: readonly HTMLElement[];
  onFiles: (files: File[]) => void;
  /** Called in place of `onFiles` when there are too many files, or too many bytes. */
  onRefusal?: () => void;
}

const zones = new Set<DropZone>();

/** Hands files that were dropped on the page to the zone in `view`, if it has one. */
export function dropInto(view: HTMLElement, files: File[]): void {
  for (const zone of zones) if (view.contains(zone.element)) zone.receive(files);
}

/** Where a view's files come in: by the picker, or dropped anywhere on the page. */
export class DropZone {
  readonly status = new Status();
  readonly runner = new Runner(this.status);
  readonly element: HTMLElement;

  constructor(private readonly parts: DropZoneParts) {
    const { prompt, accept, limit, multiple = false, actions } = parts;
    const picker = element('input', { type: 'file', accept, multiple, hidden: true });
    picker.addEventListener('change', () => {
      this.receive([...picker.files!]);
      // Otherwise choosing the same file again, after mending it, would do nothing.
      picker.value = '';
    });
    this.element = element(
      'section',
      { className: 'drop-zone', ariaLabel: 'Your data' },
      box(
        'invitation',
        element('strong', {}, prompt),
        span('limit', `${limit === Infinity ? 'Any size' : `Up to ${megabytes(limit)}`}. It stays on your device.`),
      ),
      box(
        'actions',
        button(multiple ? 'Choose files' : 'Choose a file', () => picker.click(), 'primary'),
        ...actions,
        picker,
      ),
      this.status.element,
    );
    // Files can be dropped far down the page, where a refusal up here would go unseen.
    this.status.onChange(() => {
      if (this.status.state === 'failed') this.status.element.scrollIntoView({ block: 'nearest' });
    });
    zones.add(this);
  }

  receive(files: File[]): void {
    if (files.length === 0) return;
    const refusal = this.refusalOf(files);
    if (refusal === undefined) return this.parts.onFiles(files);
    this.runner.stop();
    this.parts.onRefusal?.();
    this.status.fail(refusal);
  }

  private refusalOf(files: File[]): string | undefined {
    const { limit, multiple } = this.parts;
    if (files.length > 1 && !multiple) return `Drop one file at a time, not ${files.length}.`;
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    if (bytes <= limit) return undefined;
    const subject = files.length === 1 ? `${quoted(files[0].name)} is` : 'Together these files are';
    return `${subject} ${megabytes(bytes)}, and the limit is ${megabytes(limit)}.`;
  }
}
