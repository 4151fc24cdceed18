function decoded(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** A file's text, with accents composed and every line ending in \n. */
export function readText(bytes: Uint8Array): string {
  const text = decoded(bytes);
  if (text.includes('\0')) {
    throw new Error(
      'The file holds NUL bytes, so it is not plain text, or is UTF-16 with no byte-order mark. Save it as UTF-8.',
    );
  }
  return text.replace(/\r+\n|\r/g, '\n').normalize();
}
