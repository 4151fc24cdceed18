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
      'This is not plain text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark. Save it as UTF-8 text or CSV.',
    );
  }
  return text.replace(/\r+\n|\r/g, '\n').normalize();
}
