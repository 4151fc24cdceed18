// The WebAssembly binary, which is part of the JavaScript so that no host has to find a file.
import text from 'ndwindow-binary';

const FIRST_DIGIT = 35;
const RADIX = 86;

/**
 * The text is ASCII that scripts/lib/bundle.mjs writes. It has each byte plus 16, which makes the commonest ones
 * small, as one digit or as two. Unlike base64 it spells equal runs of bytes equally, so it gzips a quarter smaller.
 */
export function decodeBinary(): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - FIRST_DIGIT;
    bytes[length++] = (digit < RADIX ? digit : (digit - RADIX) * RADIX + text.charCodeAt(++at) - FIRST_DIGIT) - 16;
  }
  return bytes.subarray(0, length);
}
