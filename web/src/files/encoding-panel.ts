import { menu } from '../ui/controls.js';
import { box, button, element, span } from '../ui/dom.js';
import { quoted } from '../ui/format.js';
import { recall, remember } from '../ui/storage.js';
import { ENCODINGS, type Answers, type Decoding } from './decode.js';

const KEY = 'encoding';

export const encodingQuestion = (name: string): string =>
  `${quoted(name)} is not UTF-8. Which of these lines reads right?`;

/** The Encoding control of a view's files, and the question about one that is not UTF-8. */
export class EncodingPanel {
  readonly element = box('encodings');
  private readonly chosen = new WeakMap<File, string>();

  constructor(private readonly onAnswer: () => void) {}

  answersFor(file: File): Answers {
    return { chosen: this.chosen.get(file), remembered: recall(KEY) };
  }

  /** Of several files, only those that are not UTF-8 get a control, up to the first that is a question. */
  show(files: readonly File[] = [], decodings: readonly Decoding[] = []): void {
    const focused = this.element.querySelector('select:focus')?.ariaLabel;
    const controls = decodings.flatMap((decoding, i) => {
      if (files.length === 1) return this.controlOf(files[i], decoding, 'Encoding');
      return decoding.lines ? this.controlOf(files[i], decoding, `Encoding of ${quoted(files[i].name)}`) : [];
    });
    // The question is about the last file, and stands first.
    this.element.replaceChildren(...controls.splice(decodings.at(-1)?.encoding ? Infinity : -1), ...controls);
    [...this.element.querySelectorAll('select')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  }

  private controlOf(file: File, { encoding, lines }: Decoding, label: string): HTMLElement {
    const answer = (chosen: string): void => {
      this.chosen.set(file, chosen);
      if (lines && chosen !== 'utf-8') remember(KEY, chosen);
      this.onAnswer();
    };
    if (!encoding) {
      const choices = Object.entries(lines!).map(([each, line]) => {
        const choice = button('', () => answer(each));
        choice.append(span('name', ENCODINGS[each]), element('samp', {}, line));
        return choice;
      });
      // UTF-8 comes last, for a file that is damaged.
      return element(
        'div',
        { className: 'encoding-choices', role: 'group', ariaLabel: label },
        ...choices.slice(1),
        choices[0],
      );
    }
    const names = { ...ENCODINGS, [encoding]: ENCODINGS[encoding] ?? encoding.toUpperCase() };
    const withLine = ([each, name]: [string, string]): [string, string] => [
      each,
      lines?.[each] && each !== encoding ? `${name}: ${lines[each]}` : name,
    ];
    const control = menu<string>(label, Object.entries(names).map(withLine), encoding);
    control.element.addEventListener('input', () => answer(control.value));
    if (!lines) return control.element;
    const reason = this.chosen.has(file) ? '' : 'This file is not UTF-8, so your last answer was used. ';
    const note = lines[encoding]
      ? `${reason}Check that this reads right: “${lines[encoding]}”`
      : 'This encoding does not fit the file.';
    return box('', control.element, element('p', {}, note));
  }
}
