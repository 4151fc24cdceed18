// The slow twin of textChunks. It takes its blocks from a parser, lists every unit first, and tries every cut in turn.
import { blocksOf, headingsAt, trimmed } from './parsed.js';

const segmentsOf = (granularity) => {
  const segmenter = new Intl.Segmenter('en', { granularity });
  return (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
};
const [sentencesOf, segmentedWordsOf, graphemesOf] = ['sentence', 'word', 'grapheme'].map(segmentsOf);

/** Each gives texts that are together as long as the whole. */
const TEXTS = {
  sentence: (text) =>
    sentencesOf(text.replace(/[\r\n]/g, ' ')).reduce((sentences, next) => {
      const goesOn = /(^|[^\p{L}\p{M}\p{N}])(Dr|J)\.\s*$/u.test(sentences.at(-1) ?? '');
      return goesOn ? sentences.with(-1, sentences.at(-1) + next) : [...sentences, next];
    }, []),
  line: (text) => text.split(/(\n)/),
  word: (text) => text.split(/(\s+)/),
  segment: segmentedWordsOf,
  grapheme: graphemesOf,
};
const FINER = { paragraph: 'sentence', fence: 'line', table: 'line', sentence: 'line', line: 'word', word: 'segment' };
const GROUPS = ['paragraph', 'list', 'table'];
const isWord = ({ shape }) => ['word', 'segment', 'grapheme'].includes(shape);

/** The tree of units. Each has a `shape` and a span, and may be `verbatim`, a `heading`, `sticky` or `indented`. */
function treeOf(doc, blocks) {
  const within = ({ start, end }, test) =>
    blocks.filter((block) => test(block) && block.start >= start && block.start < end);
  const unitOf = (block) => {
    if (block.shape === 'heading') return { ...block, verbatim: true, heading: true, sticky: true };
    const verbatim = block.shape === 'fence' || block.shape === 'table';
    return { ...block, verbatim, indented: block.shape !== 'paragraph' };
  };
  const topOf = (span) => within(span, ({ depth }) => depth === 0).map(unitOf);

  function cut(whole, shape) {
    let at = whole.start;
    return TEXTS[shape](doc.slice(whole.start, whole.end))
      .map(({ length }) => trimmed(doc, at, (at += length)))
      .filter(({ start, end }) => start < end)
      .map(({ start, end }) => ({
        ...{ shape, start, end, verbatim: whole.verbatim, heading: whole.heading },
        sticky: whole.sticky && end === whole.end,
        indented: shape === 'line' || (whole.indented && start === whole.start),
      }));
  }

  function partsOf(unit) {
    if (unit.shape === 'section') return topOf(unit);
    if (unit.shape === 'list') return within(unit, ({ shape }) => shape === 'item').map(unitOf);
    if (unit.shape !== 'item' && unit.shape !== 'heading') return cut(unit, FINER[unit.shape] ?? 'grapheme');
    const [marker, ...words] = cut(unit, 'word');
    const content = within(unit, ({ shape }) => shape === 'paragraph' || shape === 'fence').flatMap((block) =>
      block.shape === 'fence' ? unitOf(block) : cut({ ...block, start: Math.max(block.start, marker.end) }, 'sentence'),
    );
    return [{ ...marker, sticky: true }, ...(unit.heading ? words : content)];
  }

  function unitsOf(split) {
    const all = { start: 0, end: doc.length, verbatim: split === 'line' };
    if (split === 'line' || split === 'word') return cut(all, split);
    if (split !== 'section') return topOf(all);
    return topOf(all).reduce((sections, block) => {
      if (block.heading || sections.length === 0) return [...sections, block];
      const { start, heading, indented } = sections.at(-1);
      return sections.with(-1, { shape: 'section', start, end: block.end, heading, indented });
    }, []);
  }
  return { unitsOf, partsOf };
}

export function twin(doc, size, { overlap = 0, split = 'sentence', measure = (text) => text.length } = {}) {
  const isMarkdown = split !== 'line' && split !== 'word';
  const blocks = isMarkdown ? blocksOf(doc) : [];
  const { unitsOf, partsOf } = treeOf(doc, blocks);
  const fits = (start, end, limit = size) => measure(doc.slice(start, end)) <= limit;
  const isUnspaced = ({ shape, start, end }) =>
    shape === 'word' && /[\u0e00-\u0e7f\u3041-\u9fff]/.test(doc.slice(start, end));
  const indentedStart = ({ start, indented }) =>
    indented ? (/(?<=^|\n)[ \t]*$/.exec(doc.slice(0, start))?.index ?? start) : start;
  const divided = (units, must) => units.flatMap((unit) => (must(unit) ? divided(partsOf(unit), must) : [unit]));
  const fitting = (units) =>
    divided(
      units,
      ({ shape, start, end }) =>
        (split === 'sentence' && GROUPS.includes(shape)) || (shape !== 'grapheme' && !fits(start, end)),
    );
  const firstWord = (unit) =>
    isWord(unit) && !isUnspaced(unit)
      ? unit
      : firstWord(partsOf(unit).find(({ sticky }) => !sticky) ?? { ...unit, shape: 'segment' });

  // Headings and markers are tied to what follows them, which is cut until they fit beside it.
  const units = fitting(unitsOf(split));
  const afterSticky = (index) => (units[index].sticky && index + 1 < units.length ? afterSticky(index + 1) : index);
  for (let i = 0; i + 1 < units.length; i++) {
    if (!units[i].sticky || !fits(units[i].start, firstWord(units[afterSticky(i)]).end)) continue;
    units[i].isTied = true;
    for (let next; !fits(units[i].start, units[(next = afterSticky(i))].end);)
      units.splice(next, 1, ...fitting(partsOf(units[next])));
  }

  /** The earliest start of one of these units that is allowed, or else a start within the last. */
  function sharedStart(units, isAllowed) {
    const last = units.at(-1);
    if (last === undefined || (last.verbatim && isWord(last))) return undefined;
    const start = units
      .filter((unit) => !unit.heading && !(unit.verbatim && isWord(unit)))
      .map(indentedStart)
      .find(isAllowed);
    if (start !== undefined || last.verbatim || (isWord(last) && !isUnspaced(last))) return start;
    const isLoose = (unit) =>
      GROUPS.includes(unit.shape) || (!unit.verbatim && (unit.shape === 'line' || isUnspaced(unit)));
    const isPunctuation = ({ shape, start }) =>
      shape === 'segment' && /\S/.test(doc[start - 1]) && !/^[\p{L}\p{N}]/u.test(doc.slice(start));
    return sharedStart(
      divided(partsOf(last), isLoose).filter((unit) => !isPunctuation(unit)),
      isAllowed,
    );
  }

  const chunks = [];
  for (let first = 0; first < units.length;) {
    let last = units.findIndex(({ isTied }, i) => i >= first && !isTied);
    const before = chunks.at(-1);
    const isAllowed = (start) =>
      start > before.start && fits(start, before.end, overlap) && fits(start, units[last].end);
    let start =
      before && overlap > 0 && !units[first].heading ? sharedStart(units.slice(0, first), isAllowed) : undefined;
    start ??= fits(indentedStart(units[first]), units[last].end) ? indentedStart(units[first]) : units[first].start;
    for (let i = last + 1; i < units.length && fits(start, units[i].end); i++) if (!units[i].isTied) last = i;
    const { end } = units[last];
    chunks.push({
      doc: 0,
      start,
      end,
      text: doc.slice(start, end),
      ...(isMarkdown && { headings: headingsAt(blocks, start) }),
    });
    first = last + 1;
  }
  return chunks;
}
