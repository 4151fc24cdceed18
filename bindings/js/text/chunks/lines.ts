// Lines, and the white space in and around them.
import type { Span } from './unit.js';

const LINE_BREAK = /[\r\n\u2028\u2029]/g;
const TAB = 0x09;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const NO_BREAK_SPACE = 0xa0;
const BYTE_ORDER_MARK = 0xfeff;
const TAB_STOP = 4;

const isLineBreak = (code: number): boolean =>
  code === LINE_FEED || code === RETURN || code === 0x2028 || code === 0x2029;

/** Whether `\s` matches there. Most letters are told apart without making a string. */
export function isSpaceAt(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (code < 0x1680) return code === SPACE || (code >= TAB && code <= RETURN) || code === NO_BREAK_SPACE;
  return code > 0x3000 ? code === BYTE_ORDER_MARK : text[at].trim() === '';
}

/** The column that follows a character at `column`. */
export function columnAfter(column: number, code: number): number {
  if (code === TAB) return column + TAB_STOP - (column % TAB_STOP);
  return code === BYTE_ORDER_MARK ? column : column + 1;
}

/** Where the line starts, if only spaces and tabs lie between there and `at`. Otherwise `at`. */
export function withIndentation(document: string, at: number): number {
  let start = at;
  let before = document.charCodeAt(start - 1);
  while (before === SPACE || before === TAB) before = document.charCodeAt(--start - 1);
  return start === 0 || isLineBreak(before) || before === BYTE_ORDER_MARK ? start : at;
}

/** A line without the white space at its ends. */
export interface Line extends Span {
  /** The column that it starts in, from 0. */
  readonly indent: number;
  readonly followsBlank: boolean;
}

/** The lines of a span that are not blank. CR LF is one line break. */
export function* linesIn(document: string, span: Span): Generator<Line> {
  const offset = withIndentation(document, span.start);
  // In a slice, the search for a line's end stops where the span does.
  const text = document.slice(offset, span.end);
  for (let at = 0, indent = 0, breaks = 0; at < text.length;) {
    if (isSpaceAt(text, at)) {
      const code = text.charCodeAt(at++);
      indent = isLineBreak(code) ? 0 : columnAfter(indent, code);
      if (isLineBreak(code) && !(code === RETURN && text.charCodeAt(at) === LINE_FEED)) breaks++;
      continue;
    }
    const start = (LINE_BREAK.lastIndex = at);
    let end = (at = LINE_BREAK.test(text) ? LINE_BREAK.lastIndex - 1 : text.length);
    while (isSpaceAt(text, end - 1)) end--;
    yield { start: offset + start, end: offset + end, indent, followsBlank: breaks > 1 };
    breaks = 0;
  }
}
