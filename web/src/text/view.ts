import { EncodingPanel, encodingQuestion } from '../files/encoding-panel.js';
import { LIMITS } from '../files/limits.js';
import { address } from '../ui/address.js';
import { choice } from '../ui/controls.js';
import { button, element, span } from '../ui/dom.js';
import { DropZone } from '../ui/drop-zone.js';
import { counted } from '../ui/format.js';
import { Settings } from '../ui/settings.js';
import { batchesCard } from './batches-card.js';
import { chunksCard } from './chunks-card.js';
import type { Corpus, Text } from './documents.js';
import { windowsCard } from './windows-card.js';

const SAMPLE = `A window slides along the words. It takes a few. It moves on. It stops where the document ends.

So no window joins one story to the next. Chunks do the same. They keep sentences whole.

Short ones count.

Padding fills out what is left.`;

/** A text box grows slow beyond this many characters. */
const LONGEST_EDITABLE = 200_000;

export function createView(): HTMLElement[] {
  const unit = choice('A document is a', ['paragraph', 'line', 'file'], 'paragraph');
  const settings = new Settings('text', { unit });
  const editor = element('textarea', { rows: 7, spellcheck: false });
  const editorField = element('label', { className: 'field editor' }, span('name', 'Type or paste'), editor);
  let texts: Text[] = [];
  let files: File[] = [];
  const encodings = new EncodingPanel(read);

  function updateCards(): void {
    settings.save();
    for (const card of cards) card.update();
  }

  function use(next: Text[], summary: string): void {
    texts = next;
    zone.runner.stop();
    zone.status.say(summary);
    updateCards();
  }

  function load(next: Text[], summary: string): void {
    editorField.hidden = next.length > 1 || next[0].text.length > LONGEST_EDITABLE;
    editor.value = editorField.hidden ? '' : next[0].text;
    settings.suggest(unit, next.length > 1 ? 'file' : 'paragraph');
    use(next, summary);
  }

  function read(): void {
    const answered = files.map((file) => ({ file, answers: encodings.answersFor(file) }));
    zone.runner.stop();
    zone.runner.run('readDocuments', answered, ({ texts, decodings }) => {
      encodings.show(files, decodings);
      if (texts.length < files.length) zone.status.fail(encodingQuestion(files[texts.length].name));
      else load(texts, `Read ${files.length === 1 ? files[0].name : counted(files.length, 'file')}.`);
    });
  }

  function loadSample(): void {
    encodings.show();
    load([{ text: SAMPLE }], '');
  }

  const zone: DropZone = new DropZone({
    prompt: 'Drop text files',
    accept: '.txt,.md,text/*',
    limit: LIMITS.text,
    multiple: true,
    actions: [button('Sample text', loadSample)],
    onFiles: (dropped) => {
      files = dropped;
      encodings.show();
      read();
    },
    onRefusal: () => encodings.show(),
  });
  const current = (): Corpus => ({ texts, unit: unit.value });
  const cards = [windowsCard, chunksCard, batchesCard].map((create) => create(current, zone.status));
  zone.element.append(encodings.element, editorField, unit.element);
  editor.addEventListener('input', () => {
    encodings.show();
    use([{ text: editor.value.normalize() }], '');
  });
  unit.element.addEventListener('input', updateCards);
  address.onChange(() => settings.restore() && updateCards());
  loadSample();
  return [zone.element, ...cards.map((card) => card.element)];
}
