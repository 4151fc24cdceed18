/** What `TextDecoder` calls a file's encoding. */
export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return 'windows-1252';
  }
}

/** A file's text, with accents composed and every line ending in \n. */
export function readText(bytes: Uint8Array): string {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.includes('\0')) {
    throw new Error(
      'The file holds NUL bytes, so it is not plain text, or is UTF-16 with no byte-order mark. Save it as UTF-8.',
    );
  }
  return text.replace(/\r+\n|\r/g, '\n').normalize();
}
