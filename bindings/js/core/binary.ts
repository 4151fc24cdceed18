// The WebAssembly binary, which is part of the JavaScript so that no host has to find a file.
import packed from 'ndwindow-binary';

/**
 * The streams are ASCII that scripts/lib/pack-binary.mjs writes, with each number as one digit or two. The first lists
 * symbols: each stands for an opcode, and names the stream that has its operand. Stream 1 gives one byte, and the later
 * ones a LEB128 number. With like kept next to like, the binary gzips a sixth smaller than it does as it is.
 */
export function decodeBinary(): Uint8Array {
  // This loop runs once, mostly before the engine has optimised it, and locals make it twice as quick there.
  const { length, symbols, streams } = packed;
  const firstDigit = 35;
  const radix = 86;
  const cursors = streams.map(() => 0);
  const [codes] = streams;
  const bytes = new Uint8Array(length);
  for (let end = 0, next = 0; end < length;) {
    let code = codes.charCodeAt(next++) - firstDigit;
    if (code >= radix) code = (code - radix + 1) * radix + codes.charCodeAt(next++) - firstDigit;
    const symbol = symbols[code];
    for (let i = 1; i < symbol.length; i++) bytes[end++] = symbol[i];
    const stream = symbol[0];
    if (stream === 0) continue;
    const digits = streams[stream];
    let at = cursors[stream];
    let byte;
    do {
      byte = digits.charCodeAt(at++) - firstDigit;
      if (byte >= radix) byte = (byte - radix + 1) * radix + digits.charCodeAt(at++) - firstDigit;
      bytes[end++] = byte;
    } while (byte > 127 && stream > 1);
    cursors[stream] = at;
  }
  return bytes;
}
