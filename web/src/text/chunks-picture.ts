import { element, span, type Child } from '../ui/dom.js';
import type { ChunkedDocument, HeadingPath, Stretch } from './chunks-job.js';
import { hueOf } from './hue.js';

function pathPicture({ first, last, headings }: HeadingPath): HTMLElement {
  const titles = headings.flatMap((title, i) => [...(i > 0 ? [' › '] : []), element('bdi', {}, title)]);
  return span('heading-path', span('label', first === last ? `chunk ${first}` : `chunks ${first}–${last}`), ...titles);
}

function markOf({ text, chunks }: Stretch, before?: Stretch): Child {
  if (chunks.length === 0) return text;
  const [earliest, latest] = [chunks[0], chunks.at(-1)!];
  const mark = element('mark', { style: `--hue: ${hueOf(earliest)}; --next-hue: ${hueOf(latest)}` }, text);
  mark.title = `${chunks.length === 1 ? 'Chunk' : 'Chunks'} ${chunks.join(' and ')}`;
  mark.dataset.chunks = chunks.join(' ');
  if (!before?.chunks.includes(latest)) mark.dataset.starts = `${latest}`;
  return mark;
}

/** The document as it was written, with each chunk in a colour of its own, its number in front and its headings above. */
export function documentPicture({ title, stretches, isCut: [before, after] }: ChunkedDocument): HTMLElement {
  const parts = stretches.flatMap((stretch, i) => [
    stretch.path ? pathPicture(stretch.path) : '',
    i === 0 && before ? span('hint', '… ') : '',
    markOf(stretch, stretches[i - 1]),
  ]);
  return element(
    'article',
    { className: 'document' },
    element('h3', {}, title),
    element('p', { className: 'chunked', dir: 'auto' }, ...parts, after ? span('hint', ' …') : ''),
  );
}
