import { LIMITS } from '../files/limits.js';
import { Card } from '../ui/card.js';
import { literal, optionsArgument, unlessDefault } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box, button, element, span } from '../ui/dom.js';
import { DropZone } from '../ui/drop-zone.js';
import { counted, grouped } from '../ui/format.js';
import { documentPicture } from './picture.js';
import type { Cut, TextTask } from './jobs.js';

const SAMPLE = `A window slides along the words and stops where the document ends.

So no window ever joins the end of one story to the start of the next.

Short ones count.`;

/** A text box grows slow beyond this many characters. */
const LONGEST_EDITABLE = 200_000;

function callOf({ unit, split, size, options }: TextTask, { inline }: Cut): string[] {
  return [
    ...(inline
      ? ['const docs = [', ...inline.map((text) => `  ${literal(text)},`), '];']
      : [`// docs: an array of strings, one for each ${unit}`]),
    `const { ids, vocabulary } = tokenize(docs${optionsArgument({ split })});`,
    `const { windows, mask } = raggedWindows(ids, ${size}, ${literal(options)});`,
    'console.log(decode(windows, vocabulary, { mask }));',
  ];
}

export function createView(): HTMLElement[] {
  const controls = {
    unit: choice('A document is a', ['paragraph', 'line', 'file'], 'paragraph'),
    split: choice(
      'Tokens',
      [
        ['whitespace', 'words'],
        ['grapheme', 'characters'],
        ['byte', 'bytes'],
      ],
      'whitespace',
    ),
    size: slider('Size', 4, 1, 16),
    step: slider('Step', 3, 1, 16),
    pad: choice('Pad', ['none', 'cover', 'start'], 'cover'),
  };
  const editor = element('textarea', { rows: 6, spellcheck: false });
  const editorField = element('label', { className: 'field editor' }, span('name', 'Type or paste'), editor);
  const pictures = box('documents');
  let texts: string[] = [];

  function render(): void {
    const task: TextTask = {
      texts,
      unit: controls.unit.value,
      split: controls.split.value === 'whitespace' ? undefined : controls.split.value,
      size: controls.size.value,
      options: {
        step: unlessDefault(controls.step.value, 1),
        pad: controls.pad.value === 'none' ? undefined : controls.pad.value,
        mask: true,
      },
    };
    card.runner.run('cutDocuments', task, (cut) => {
      pictures.replaceChildren(...cut.shown.map((each, i) => documentPicture(each, i, task.split === 'byte')));
      card.code.show(['decode', 'raggedWindows', 'tokenize'], callOf(task, cut));
      const more = cut.documents > cut.shown.length ? ` The first ${grouped(cut.shown.length)} are shown.` : '';
      card.status.say(
        `${counted(cut.windows, 'window')} from ${counted(cut.tokens, 'token')} in ${counted(cut.documents, 'document')}.${more}`,
      );
    });
  }

  function show(next: string[], summary: string): void {
    texts = next;
    editorField.hidden = texts.length > 1 || texts[0].length > LONGEST_EDITABLE;
    editor.value = editorField.hidden ? '' : texts[0];
    if (texts.length > 1) controls.unit.value = 'file';
    zone.status.say(summary);
    card.update();
  }

  function showSample(): void {
    zone.runner.stop();
    controls.unit.value = 'paragraph';
    show([SAMPLE], '');
  }

  const card = new Card({
    title: 'Token windows',
    lead: 'Each document is windowed on its own, so no window spans two. The pad “cover” fills out the last one.',
    controls: Object.values(controls),
    stage: [pictures],
    render,
  });
  const zone: DropZone = new DropZone({
    prompt: 'Drop text files',
    accept: '.txt,.md,text/*',
    limit: LIMITS.text,
    multiple: true,
    actions: [button('Sample text', showSample)],
    onFiles: (files) =>
      zone.runner.run('readDocuments', files, (read) =>
        show(read, `Read ${files.length === 1 ? files[0].name : counted(files.length, 'file')}.`),
      ),
  });
  zone.element.append(editorField);
  editor.addEventListener('input', () => {
    texts = [editor.value.normalize()];
    zone.status.say('');
    card.update();
  });
  showSample();
  return [zone.element, card.element];
}
