import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { shortened } from '../ui/format.js';

export const ENCODINGS: Record<string, string> = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Western European (Windows-1252)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  'windows-1257': 'Baltic (Windows-1257)',
  'windows-1258': 'Vietnamese (Windows-1258)',
  'windows-874': 'Thai (Windows-874)',
  shift_jis: 'Japanese (Shift-JIS)',
  'euc-jp': 'Japanese (EUC-JP)',
  gbk: 'Simplified Chinese (GBK)',
  big5: 'Traditional Chinese (Big5)',
  'euc-kr': 'Korean (EUC-KR)',
  'koi8-r': 'Cyrillic (KOI8-R)',
  macintosh: 'Western European (Mac)',
};
/** What a decoder gives for bytes that do not fit: a replacement, or in a code page the control code of that number. */
const MISFIT = /[\ufffd\x80-\x9f]/;
const [LINE_BYTES, LINE_CHARACTERS] = [240, 48];

/** The encoding that the user chose for this file, and their last answer for any file. */
export interface Answers {
  chosen?: string;
  remembered?: string;
}

export interface Decoding {
  /** Absent while the user must be asked. */
  encoding?: string;
  /** For a file that is not UTF-8: the first line that shows it, as each encoding that fits would read it. */
  lines?: Record<string, string>;
}

function linesAround(bytes: Uint8Array, at: number): Record<string, string> {
  const start = Math.max(bytes.lastIndexOf('\n'.charCodeAt(0), at) + 1, at - LINE_CHARACTERS / 2);
  const lineIn = (encoding: string): string =>
    shortened(
      legacyHookDecode(bytes.subarray(start, start + LINE_BYTES), encoding).split(/[\r\n]/)[0],
      LINE_CHARACTERS,
    );
  const lines = Object.keys(ENCODINGS).map((encoding) => [encoding, lineIn(encoding)] as const);
  return Object.fromEntries(lines.filter(([encoding, line]) => encoding === 'utf-8' || !MISFIT.test(line)));
}

/** A file's text, with accents composed and every line ending in \n, unless its encoding is a question for the user. */
export function readText(bytes: Uint8Array, { chosen, remembered }: Answers = {}): Decoding & { text?: string } {
  const asUtf8 = legacyHookDecode(bytes, 'utf-8');
  if (asUtf8.includes('\0')) {
    throw new Error(
      'The file holds NUL bytes, so it is not plain text, or is UTF-16 with no byte-order mark. Save it as UTF-8.',
    );
  }
  const marked = getBOMEncoding(bytes);
  const misfit = marked ? -1 : asUtf8.indexOf('\ufffd');
  const lines = misfit < 0 ? undefined : linesAround(bytes, new Blob([asUtf8.slice(0, misfit)]).size);
  const encoding = marked ?? chosen ?? (lines && remembered) ?? 'utf-8';
  const text = encoding === 'utf-8' ? asUtf8 : legacyHookDecode(bytes, encoding);
  if (lines && !chosen && MISFIT.test(text)) return { lines };
  return { encoding, lines, text: text.replace(/\r+\n|\r/g, '\n').normalize() };
}
