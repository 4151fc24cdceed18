// Markdown's blocks, in CommonMark's spelling (https://spec.commonmark.org), found by a scan of the lines.
//
// Blocks do not nest here. An item of an inner list is one more item of the outer list, and a block quote, HTML, a rule
// and an underlined heading are paragraphs.
import { columnAfter, isSpaceAt, linesIn, type Line } from './lines.js';
import {
  FENCE,
  HEADING,
  INDENTED,
  ITEM,
  LINE,
  LIST,
  PARAGRAPH,
  SECTION,
  STICKY,
  TABLE,
  VERBATIM,
  type Span,
  type Unit,
} from './unit.js';

// The patterns are sticky: each is tried where a line's text starts.
const HEADING_MARKER = /#{1,6}(?=[ \t])/y;
const ITEM_MARKER = /(?:[-+*]|\d{1,9}[.)])(?![^ \t\r\n])/y;
/** Only these start a list in mid-paragraph, so a wrapped line may start with "1984." or be a lone "-". */
const FIRST_ITEM_MARKER = /(?:[-+*]|1[.)])[ \t]+\S/y;
const RULE = /([-*])[ \t]+\1[ \t]*\1(?=[-* \t]*$)/my;
const FENCE_MARKER = /`{3,}(?=[^`\r\n]*$)|~{3,}/my;

/** From this indentation on, a line outside a list is code, and starts no other block. */
const CODE_INDENT = 4;

const HEADING_LINE = LINE | HEADING | VERBATIM | STICKY;
const ROW = LINE | VERBATIM | INDENTED;
const FENCED_CODE = FENCE | VERBATIM | INDENTED;
const LIST_ITEM = ITEM | INDENTED;

/** Where a match that starts at `at` ends, or `at` if there is none. */
function matchEnd(pattern: RegExp, document: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(document) ? pattern.lastIndex : at;
}

const matches = (pattern: RegExp, document: string, at: number): boolean => matchEnd(pattern, document, at) > at;

/** Where the marker of a heading or a list item ends. */
export const markerEnd = (document: string, { start, kind }: Unit): number =>
  matchEnd(kind & ITEM ? ITEM_MARKER : HEADING_MARKER, document, start);

/** The kind of block that a line starts, if its place lets it start one. */
function kindAt(document: string, at: number): number {
  const first = document[at];
  // Most lines start with a letter.
  if (first > '9' && first !== '|' && first !== '`' && first !== '~') return PARAGRAPH;
  if (first === '|') return ROW;
  if (matches(HEADING_MARKER, document, at)) return HEADING_LINE;
  if (matches(ITEM_MARKER, document, at)) return matches(RULE, document, at) ? PARAGRAPH : LIST_ITEM;
  return matches(FENCE_MARKER, document, at) ? FENCED_CODE : PARAGRAPH;
}

/** What follows the marker of an item. */
interface Content {
  /** Where its text starts, or else where the marker's line ends. */
  readonly start: number;
  /** The column that its continuation lines are indented to. */
  readonly margin: number;
}

function contentOf(document: string, line: Line): Content {
  let start = matchEnd(ITEM_MARKER, document, line.start);
  const afterMarker = line.indent + start - line.start;
  let column = afterMarker;
  while (start < line.end && isSpaceAt(document, start)) column = columnAfter(column, document.charCodeAt(start++));
  return { start, margin: start === line.end || column > afterMarker + CODE_INDENT ? afterMarker + 1 : column };
}

/** A fenced block that has not ended. */
interface Fence {
  /** The backticks or tildes that opened it. */
  readonly marker: string;
  /** The margin of the item that it is in, or 0. A line that is indented less ends the item, and so the block. */
  readonly margin: number;
}

function fenceAt(document: string, at: number, margin: number): Fence | undefined {
  const end = matchEnd(FENCE_MARKER, document, at);
  return end > at ? { marker: document.slice(at, end), margin } : undefined;
}

const closes = (document: string, { start, end, indent }: Line, { marker, margin }: Fence): boolean =>
  indent < margin + CODE_INDENT && document.startsWith(marker, start) && /^(?:`+|~+)$/.test(document.slice(start, end));

/** A heading, fenced block, paragraph, row or item. */
interface Leaf extends Unit {
  end: number;
  /** It is in the same list or table as the leaf before it. */
  readonly isSibling: boolean;
}

/** The leaves of a span that starts where a block does. An item holds its continuation lines, of whatever kind. */
export function* leavesIn(document: string, span: Span): Generator<Leaf> {
  let leaf: Leaf | undefined;
  let fence: Fence | undefined;
  /** Whether the line before was text, which a line may continue at any indentation. */
  let isInText = false;
  /** The margins of the latest item and of the outermost one around it, or 0 outside a list. */
  let [itemMargin, listMargin] = [0, 0];
  /** The bullet of the outermost item, or what follows its number. Another starts another list. */
  let bullet = '';

  for (const line of linesIn(document, span)) {
    const { start, end, indent, followsBlank } = line;
    if (fence !== undefined && indent >= fence.margin) {
      leaf!.end = end;
      if (closes(document, line, fence)) fence = undefined;
      continue;
    }
    const isInList = listMargin > 0 && indent >= listMargin;
    const margin = !isInList ? 0 : indent >= itemMargin ? itemMargin : listMargin;
    const mayContinue: boolean = isInText && !followsBlank;
    let kind = isInList || indent < CODE_INDENT ? kindAt(document, start) : PARAGRAPH;
    if (kind === HEADING_LINE && indent >= CODE_INDENT) kind = PARAGRAPH;
    if (kind === LIST_ITEM && mayContinue && indent >= itemMargin && !matches(FIRST_ITEM_MARKER, document, start))
      kind = PARAGRAPH;
    fence = kind === FENCED_CODE ? fenceAt(document, start, margin) : undefined;
    isInText = kind === PARAGRAPH;
    if ((isInText && mayContinue) || (isInList && kind !== LIST_ITEM && kind !== HEADING_LINE)) {
      leaf!.end = end;
      continue;
    }

    let isSibling = kind === ROW && leaf?.kind === ROW && !followsBlank;
    if (kind === LIST_ITEM) {
      const content = contentOf(document, line);
      const ownBullet = document[matchEnd(ITEM_MARKER, document, start) - 1];
      isSibling = isInList || (listMargin > 0 && ownBullet === bullet);
      itemMargin = content.margin;
      if (!isInList) [listMargin, bullet] = [itemMargin, ownBullet];
      fence = fenceAt(document, content.start, itemMargin);
      isInText = fence === undefined && content.start < end;
    } else {
      itemMargin = listMargin = 0;
      if (indent >= CODE_INDENT) kind |= INDENTED;
    }
    if (leaf !== undefined) yield leaf;
    leaf = { start, end, kind, isSibling };
  }
  if (leaf !== undefined) yield leaf;
}

/** The paragraphs, rows and fenced blocks that follow the marker of an item. */
export function* leavesInItem(document: string, item: Span): Generator<Unit> {
  let leaf: Leaf | undefined;
  let fence: Fence | undefined;
  let content: Content | undefined;
  for (const line of linesIn(document, item)) {
    const { end, indent } = line;
    // A block that is indented less than the item's text belongs to an outer item, whose margin every line here keeps.
    if (fence !== undefined && (indent >= fence.margin || fence.margin < content!.margin)) {
      leaf!.end = end;
      if (closes(document, line, fence)) fence = undefined;
      continue;
    }
    const isFirst = content === undefined;
    content ??= contentOf(document, line);
    const start = isFirst ? content.start : line.start;
    if (start === end) continue;
    fence = fenceAt(document, start, isFirst ? content.margin : Math.min(indent, content.margin));
    const kind = fence !== undefined ? FENCED_CODE : document[start] === '|' ? ROW : PARAGRAPH;
    if (kind === PARAGRAPH && leaf?.kind === PARAGRAPH && !line.followsBlank) {
      leaf.end = end;
      continue;
    }
    if (leaf !== undefined) yield leaf;
    leaf = { start, end, kind, isSibling: false };
  }
  if (leaf !== undefined) yield leaf;
}

/** Joins each unit for which `continues` holds to those before it. What is joined takes its kind from the first. */
function* joined<U extends Unit>(
  units: Iterable<U>,
  continues: (unit: U) => boolean,
  kindOf: (first: number) => number,
): Generator<Unit> {
  let first: Unit | undefined;
  let end = 0;
  const whole = (from: Unit): Unit => (from.end === end ? from : { start: from.start, end, kind: kindOf(from.kind) });
  for (const unit of units) {
    if (first !== undefined && !continues(unit)) {
      yield whole(first);
      first = undefined;
    }
    first ??= unit;
    end = unit.end;
  }
  if (first !== undefined) yield whole(first);
}

/** A list of one item is that item, and a table of one row is that row. */
export const blocksIn = (document: string, span: Span): Generator<Unit> =>
  joined(
    leavesIn(document, span),
    (leaf) => leaf.isSibling,
    (first) => (first === ROW ? TABLE | VERBATIM : LIST) | INDENTED,
  );

/** A section of one block is that block, so a heading with nothing under it stays with the next section. */
export const sectionsIn = (document: string, span: Span): Generator<Unit> =>
  joined(
    blocksIn(document, span),
    (block) => block.kind !== HEADING_LINE,
    (first) => SECTION | (first & (HEADING | INDENTED)),
  );
