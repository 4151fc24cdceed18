import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Given every encoding to choose from, the detector takes a short European table for Chinese or Thai. */
const ENCODINGS = ['utf-8', 'cp1252'];

/** A file's text, with accents composed and every line ending in \n. `encoding` holds unless it has a byte-order mark. */
export async function readText(bytes: Uint8Array): Promise<{ text: string; encoding?: string }> {
  // The detector is large, so it is fetched with the first file.
  const { chardet } = await import('jschardet');
  const encoding =
    chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 }).encoding ?? undefined;
  const text = legacyHookDecode(bytes, encoding);
  if (text.includes('\0')) {
    throw new Error(
      'The file holds NUL bytes, so it is not plain text, or is UTF-16 with no byte-order mark. Save it as UTF-8.',
    );
  }
  return { text: text.replace(/\r+\n|\r/g, '\n').normalize(), encoding };
}
