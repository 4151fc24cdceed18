// The WebAssembly binary, which is part of the JavaScript so that no host has to find a file.
import text from 'ndwindow-binary';

/**
 * The text is ASCII that scripts/lib/bundle.mjs writes. It has each byte plus 16, which makes the commonest ones
 * small, as one digit or as two. Unlike base64 it spells equal runs of bytes equally, so it gzips a quarter smaller.
 */
export function decodeBinary(): Uint8Array {
  // This loop runs once, mostly before the engine has optimised it, and locals make it twice as quick there.
  const digits = text;
  const end = digits.length;
  const firstDigit = 35;
  const radix = 86;
  const bytes = new Uint8Array(end);
  let length = 0;
  for (let at = 0; at < end; at++) {
    const digit = digits.charCodeAt(at) - firstDigit;
    bytes[length++] = (digit < radix ? digit : (digit - radix) * radix + digits.charCodeAt(++at) - firstDigit) - 16;
  }
  return bytes.subarray(0, length);
}
