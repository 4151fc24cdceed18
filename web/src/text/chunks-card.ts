import { Card } from '../ui/card.js';
import { optionsArgument, unlessDefault } from '../ui/code.js';
import { choice, menu, slider } from '../ui/controls.js';
import { box, element } from '../ui/dom.js';
import { counted, grouped } from '../ui/format.js';
import type { Status } from '../ui/status.js';
import { Stepper } from '../ui/stepper.js';
import type { Chunked, ChunkTask } from './chunks-job.js';
import { documentPicture } from './chunks-picture.js';
import type { Corpus, Text } from './documents.js';

const KEYS = {
  overlap: 'Striped text belongs to two chunks or more.',
  markdown: 'A Markdown text is one document here, so that each chunk knows the headings that it starts under.',
  markdownByWord: 'Cutting by word reads no Markdown, so these chunks have no headings.',
};

function summaryOf({ documents, chunks, longest, page: { start, stop } }: Chunked): string {
  const lengths = chunks === 0 ? '' : ` of up to ${counted(longest, 'character')}`;
  const part =
    stop - start === 1 ? `Chunk ${grouped(start)} is` : `Chunks ${grouped(start)} to ${grouped(stop - 1)} are`;
  return `${counted(chunks, 'chunk')}${lengths} from ${counted(documents, 'document')}.${stop - start < chunks ? ` ${part} shown.` : ''}`;
}

export function chunksCard(current: () => Corpus, source: Status): Card {
  const controls = {
    size: slider('Characters', 70, 10, 1000, 10),
    overlap: slider('Overlap, %', 40, 0, 50, 5),
    split: choice('Keep whole each', ['section', 'paragraph', 'sentence', 'word'], 'sentence'),
  };
  // These two are a place in the present text, so the address does not keep them.
  const from = new Stepper('From chunk');
  const file = menu<string>('Go to file', [], '');
  file.element.addEventListener('input', () => (from.value = Number(file.value)));
  let paged: Text[] = [];
  const pictures = box('documents grows');
  const key = element('p', { className: 'hint' });

  function showPlace({ chunks, page, files }: Chunked): void {
    from.follow(chunks, page.length);
    from.element.hidden = chunks <= page.length && from.text === '0';
    file.setChoices(files.map(({ name, first }) => [`${first}`, name]));
    file.value = `${files.findLast(({ first }) => first <= page.start)?.first}`;
    file.element.hidden = files.length < 2;
  }

  function render(): void {
    const corpus = current();
    // Other files start at their beginning. Text that is being typed keeps its place.
    if (corpus.texts !== paged && [...paged, ...corpus.texts].some((text) => text.file)) from.value = 0;
    paged = corpus.texts;
    const [size, split] = [controls.size.value, controls.split.value];
    const overlap = Math.floor((size * controls.overlap.value) / 100);
    const options = { overlap: unlessDefault(overlap, 0), split: split === 'sentence' ? undefined : split };
    const task: ChunkTask = { corpus, size, options, from: from.value };
    card.runner.run('chunkDocuments', task, (chunked) => {
      pictures.replaceChildren(...chunked.shown.map(documentPicture));
      showPlace(chunked);
      const markdownKey = split === 'word' ? KEYS.markdownByWord : KEYS.markdown;
      key.textContent = chunked.hasMarkdown ? `${KEYS.overlap} ${markdownKey}` : KEYS.overlap;
      card.code.show(
        ['textChunks'],
        [
          ...chunked.code,
          `const chunks = textChunks(docs, ${size}${optionsArgument(options)});`,
          `console.log(chunks); // each is { doc, start, end, text${split === 'word' ? '' : ', headings'} }`,
        ],
      );
      card.status.say(summaryOf(chunked));
    });
  }

  from.element.hidden = file.element.hidden = true;
  const card = new Card({
    title: 'Chunks',
    lead: 'Passages to search or embed. Each knows where it lies in its document, and under which headings.',
    controls: [...Object.values(controls), file, from],
    settings: ['chunks', controls],
    source,
    stage: [pictures, key],
    render,
  });
  return card;
}
