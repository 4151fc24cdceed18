import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** Given every encoding to choose from, the detector takes a short European table for Chinese or Thai. */
const ENCODINGS = ['utf-8', 'cp1252'];

/** What `TextDecoder` calls a file's encoding: UTF-8, Windows-1252, or what a byte-order mark says. */
export async function encodingOf(bytes: Uint8Array): Promise<string> {
  // The detector is large, so it is fetched with the first file.
  const { chardet } = await import('jschardet');
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 };
  return getBOMEncoding(bytes) ?? chardet.detect(bytes, options).encoding?.toLowerCase() ?? 'utf-8';
}

/** A file's text, with accents composed and every line ending in \n. */
export async function readText(bytes: Uint8Array): Promise<string> {
  const text = new TextDecoder(await encodingOf(bytes)).decode(bytes);
  if (text.includes('\0')) {
    throw new Error(
      'The file holds NUL bytes, so it is not plain text, or is UTF-16 with no byte-order mark. Save it as UTF-8.',
    );
  }
  return text.replace(/\r+\n|\r/g, '\n').normalize();
}
