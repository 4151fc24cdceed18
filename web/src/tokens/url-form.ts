import { address } from '../ui/address.js';
import { element, span } from '../ui/dom.js';

const KEY = 'file.url';

/** A box for a URL. The address keeps the one that is open, and one that comes in a link only fills the box. */
export class UrlForm {
  private readonly input = element('input', {
    type: 'text',
    inputMode: 'url',
    spellcheck: false,
    placeholder: 'https://example.com/train.bin',
  });
  private readonly linkNote = element(
    'p',
    { className: 'hint', hidden: true },
    'This URL came with the link. Nothing is fetched until you press Open URL.',
  );
  readonly element = element(
    'form',
    { className: 'url-form' },
    element('label', { className: 'field' }, span('name', 'Or give a URL'), this.input),
    element('button', { type: 'submit' }, 'Open URL'),
    this.linkNote,
  );
  /** The URL in the address, as last read or written. */
  private inAddress?: string;

  constructor(onUrl: (url: string) => void, onProblem: (message: string) => void) {
    this.element.addEventListener('submit', (event) => {
      event.preventDefault();
      this.linkNote.hidden = true;
      const text = this.input.value.trim();
      if (/^https?:\/\//i.test(text) && URL.canParse(text)) onUrl(new URL(text).href);
      else onProblem('Give a whole URL, which starts with https:// or http://.');
    });
    this.input.addEventListener('input', () => (this.linkNote.hidden = true));
    address.onChange(() => this.restore());
    this.restore();
  }

  /** Puts a URL into the address. Call it once that has opened, so that a mistyped one is never shared. */
  keep(url: string): void {
    // A query may be a signature, which a shared link would give away.
    const shared = new URL(url).search === '' ? url : undefined;
    // A link's URL that waits in the box keeps its place.
    if (this.linkNote.hidden) address.set(KEY, (this.inAddress = shared));
  }

  clear(): void {
    address.set(KEY, undefined);
    this.show(undefined);
  }

  private restore(): void {
    if (address.get(KEY) !== this.inAddress) this.show(address.get(KEY));
  }

  private show(url: string | undefined): void {
    this.inAddress = url;
    this.input.value = url ?? '';
    this.linkNote.hidden = !url;
  }
}
