// WebAssembly binaries as text, which is part of the JavaScript so that no host has to find a file.
import { BLOCK_BYTES, BLOCK_STREAM, FIRST_DIGIT, RADIX } from '../schema.generated.js';
import { SYMBOLS } from './symbols.generated.js';

export interface PackedBinary {
  /** In bytes. */
  readonly length: number;
  readonly streams: readonly string[];
}

/** Engines optimise a function that is called often sooner than one long loop. */
const BYTES_AT_ONCE = 512;

/** Decodes whole symbols from `end` to `stop` or just beyond, and gives the new end. `cursors` are the streams'. */
function decodeSome(
  { streams }: PackedBinary,
  bytes: Uint8Array,
  end: number,
  stop: number,
  cursors: number[],
): number {
  // Much of this runs before the engine has optimised it, and locals make it twice as quick there.
  const symbols = SYMBOLS;
  const firstDigit = FIRST_DIGIT;
  const radix = RADIX;
  const blockStream = BLOCK_STREAM;
  const codes = streams[0];
  let next = cursors[0];
  while (end < stop) {
    let code = codes.charCodeAt(next++) - firstDigit;
    if (code >= radix) code = (code - radix + 1) * radix + codes.charCodeAt(next++) - firstDigit;
    const symbol = symbols[code];
    for (let i = 1; i < symbol.length; i++) bytes[end++] = symbol[i];
    const stream = symbol[0];
    if (stream === 0) continue;
    const digits = streams[stream];
    let at = cursors[stream];
    let left = stream === blockStream ? BLOCK_BYTES : 1;
    let byte;
    do {
      byte = digits.charCodeAt(at++) - firstDigit;
      if (byte >= radix) byte = (byte - radix + 1) * radix + digits.charCodeAt(at++) - firstDigit;
      bytes[end++] = byte;
    } while (stream > blockStream ? byte > 127 : --left > 0);
    cursors[stream] = at;
  }
  cursors[0] = next;
  return end;
}

/**
 * The streams are ASCII that scripts/lib/pack-binary.mjs writes, with each number as one digit or two. The first lists
 * symbols: each stands for an opcode, and names the stream that has its operand. Stream 1 gives one byte, stream 2 eight,
 * and the later ones a LEB128 number. With like kept next to like, the binary gzips a sixth smaller than it does as it is.
 */
export function decodeBinary(packed: PackedBinary): Uint8Array {
  const { length, streams } = packed;
  const bytes = new Uint8Array(length);
  const cursors = streams.map(() => 0);
  for (let end = 0; end < length;) end = decodeSome(packed, bytes, end, Math.min(end + BYTES_AT_ONCE, length), cursors);
  return bytes;
}
