// The blocks of a document as markdown-it, a CommonMark parser with tables, finds them.
import MarkdownIt from 'markdown-it';

const parser = new MarkdownIt('commonmark').enable('table');
const SHAPES = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  code_block: 'indented code',
  fence: 'fence',
  table_open: 'table',
  tr_open: 'row',
  bullet_list_open: 'list',
  ordered_list_open: 'list',
  list_item_open: 'item',
};

/** A stretch of `doc`, without the white space at its ends. */
export function trimmed(doc, from, to) {
  const text = doc.slice(from, to);
  const start = to - text.trimStart().length;
  return { start, end: start + text.trim().length };
}

/**
 * Every block as `{shape, start, end, depth}`, in reading order. A heading also has its `level` and `title`. Lists do
 * not nest: an inner one is left out, and an item ends where the next one starts.
 */
export function blocksOf(doc) {
  const lineStarts = [0, ...Array.from(doc.matchAll(/\r\n?|\n/g), (eol) => eol.index + eol[0].length), doc.length];
  const tokens = parser.parse(doc, {});
  const blocks = tokens.flatMap(({ type, map, level, markup }, i) => {
    if (!(type in SHAPES) || (SHAPES[type] === 'list' && level > 0)) return [];
    const block = { shape: SHAPES[type], depth: level, ...trimmed(doc, lineStarts[map[0]], lineStarts[map[1]]) };
    if (type === 'heading_open') Object.assign(block, { level: markup.length, title: tokens[i + 1].content });
    return block.start < block.end ? [block] : [];
  });
  const items = blocks.filter(({ shape }) => shape === 'item');
  items.forEach((item, i) =>
    Object.assign(item, trimmed(doc, item.start, Math.min(item.end, items[i + 1]?.start ?? Infinity))),
  );
  return blocks;
}

/** The titles in force at a position. */
export function headingsAt(blocks, position) {
  const before = blocks.filter(({ shape, start }) => shape === 'heading' && start <= position);
  return before
    .filter(({ level }, i) => before.slice(i + 1).every((later) => later.level > level))
    .map(({ title }) => title);
}
