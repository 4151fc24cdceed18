import { Card } from '../ui/card.js';
import { optionsArgument, unlessDefault } from '../ui/code.js';
import { choice, slider } from '../ui/controls.js';
import { box, element, span } from '../ui/dom.js';
import { counted, firstShown } from '../ui/format.js';
import type { Status } from '../ui/status.js';
import type { ChunkedDocument, ChunkTask } from './chunks-job.js';
import type { Corpus } from './documents.js';
import { hueOf } from './hue.js';

/** The document as it was written, with each chunk in a colour of its own and its number in front. */
function documentPicture({ title, stretches, isCut }: ChunkedDocument): HTMLElement {
  const marks = stretches.map(({ text, chunks }, i) => {
    if (chunks.length === 0) return text;
    const [earliest, latest] = [chunks[0], chunks.at(-1)!];
    const mark = element('mark', { style: `--hue: ${hueOf(earliest)}; --next-hue: ${hueOf(latest)}` }, text);
    mark.title = `${chunks.length === 1 ? 'Chunk' : 'Chunks'} ${chunks.join(' and ')}`;
    mark.dataset.chunks = chunks.join(' ');
    if (!stretches[i - 1]?.chunks.includes(latest)) mark.dataset.starts = `${latest}`;
    return mark;
  });
  return element(
    'article',
    { className: 'document' },
    element('h3', {}, title),
    element('p', { className: 'chunked', dir: 'auto' }, ...marks, isCut ? span('hint', ' …') : ''),
  );
}

export function chunksCard(current: () => Corpus, source: Status): Card {
  const controls = {
    size: slider('Characters', 70, 10, 1000, 10),
    overlap: slider('Overlap, %', 40, 0, 50, 5),
    split: choice('Keep whole each', ['paragraph', 'sentence', 'word'], 'sentence'),
  };
  const pictures = box('documents grows');
  const key = element('p', { className: 'hint' }, 'Striped text belongs to two chunks or more.');

  function render(): void {
    const [size, split] = [controls.size.value, controls.split.value];
    const overlap = Math.floor((size * controls.overlap.value) / 100);
    const options = { overlap: unlessDefault(overlap, 0), split: split === 'sentence' ? undefined : split };
    const task: ChunkTask = { corpus: current(), size, options };
    card.runner.run('chunkDocuments', task, ({ documents, chunks, longest, shownChunks, shown, code }) => {
      pictures.replaceChildren(...shown.map(documentPicture));
      card.code.show(
        ['textChunks'],
        [
          ...code,
          `const chunks = textChunks(docs, ${size}${optionsArgument(options)});`,
          'console.log(chunks); // each is { doc, start, end, text }',
        ],
      );
      const lengths = chunks === 0 ? '' : ` of up to ${counted(longest, 'character')}`;
      card.status.say(
        `${counted(chunks, 'chunk')}${lengths} from ${counted(documents, 'document')}.${firstShown(shownChunks, chunks)}`,
      );
    });
  }

  const card = new Card({
    title: 'Chunks',
    lead: 'Passages to search or embed. Each knows where it lies in its document.',
    controls: Object.values(controls),
    settings: ['chunks', controls],
    source,
    stage: [pictures, key],
    render,
  });
  return card;
}
