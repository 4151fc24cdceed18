// The text that `decodeBinary` in bindings/js/core/binary.ts reads; the format is described there.

/** The streams of operands. Each from LOCAL on holds LEB128 numbers. */
const [NONE, BYTES, BLOCKS, LOCAL, FUNCTION, OFFSET, CONSTANT, LONG_CONSTANT] = [0, 1, 2, 3, 4, 5, 6, 7];
const BLOCK_BYTES = 8;
/** A number is spelled in one or two of the ASCII characters from this one on. */
const FIRST_DIGIT = 35;
const RADIX = 86;
/** What the decoder must know. The build passes it on in schema.generated.ts. */
export const PACKING = { blockStream: BLOCKS, blockBytes: BLOCK_BYTES, firstDigit: FIRST_DIGIT, radix: RADIX };
/** Constants so common that they are part of their symbols. */
const COMMON = [0, 1, 2, 3, 4, 8, 16];
const STREAMS = 8;
const CODE_SECTION = 10;
const HEADER_BYTES = 8;

const within = (value, least, most) => value >= least && value <= most;

/**
 * Of the instruction at the start of `code`: how many bytes make its symbol, the stream of the number after them, and
 * how many plain bytes follow. A wrong answer costs only size.
 */
function layoutOf([opcode, second]) {
  if (within(opcode, 0x20, 0x22)) return [1, LOCAL];
  if (within(opcode, 0x28, 0x3e)) return [2, OFFSET];
  if (within(opcode, 0x41, 0x42))
    return COMMON.includes(second) ? [2, NONE] : [1, opcode === 0x41 ? CONSTANT : LONG_CONSTANT];
  if (within(opcode, 0x43, 0x44)) return [1, NONE, opcode === 0x43 ? 4 : 8];
  if (within(opcode, 0x0c, 0x0d)) return COMMON.includes(second) ? [2, NONE] : [1, CONSTANT];
  if (opcode === 0x0e) return [1, NONE, second + 2];
  if (within(opcode, 0x10, 0x11)) return [1, FUNCTION, opcode - 0x10];
  if (within(opcode, 0x02, 0x04) || within(opcode, 0x23, 0x24) || within(opcode, 0x3f, 0x40)) return [2, NONE];
  if (opcode === 0xfc) return [second === 10 ? 4 : second === 11 ? 3 : 2, NONE];
  if (opcode !== 0xfd) return [1, NONE];
  // SIMD: loads and stores, those of one lane, constants and shuffles, and then lanes and long opcodes.
  if (second <= 11 || within(second, 84, 93)) return [3, OFFSET, within(second, 84, 91) ? 1 : 0];
  if (second <= 13) return [2, NONE, 16];
  return [within(second, 21, 34) || second > 127 ? 3 : 2, NONE];
}

/** Each piece is `{symbol, operand}`, where a symbol is a stream's number and then the bytes before the operand. */
function cutIntoPieces(bytes) {
  const pieces = [];
  let at = 0;
  const take = (count) => [...bytes.subarray(at, (at += count))];
  const numberLength = () => bytes.subarray(at).findIndex((byte) => byte < 128) + 1;
  const copy = (count) => {
    const [start, end] = [at, at + count];
    while (end - at >= BLOCK_BYTES) pieces.push({ symbol: [BLOCKS], operand: take(BLOCK_BYTES) });
    while (at < end) pieces.push({ symbol: [BYTES], operand: take(1) });
    return [...bytes.subarray(start, end)];
  };
  const copyNumber = () => copy(numberLength()).reduceRight((number, byte) => number * 128 + (byte % 128), 0);

  const cutFunction = () => {
    const end = copyNumber() + at;
    for (let groups = copyNumber(); groups > 0; groups--) copy(numberLength() + 1);
    while (at < end) {
      const [length, stream, plain = 0] = layoutOf(bytes.subarray(at));
      pieces.push({ symbol: [stream, ...take(length)], operand: stream === NONE ? [] : take(numberLength()) });
      copy(plain);
    }
  };
  copy(HEADER_BYTES);
  while (at < bytes.length) {
    const [section] = copy(1);
    const size = copyNumber();
    if (section !== CODE_SECTION) copy(size);
    else for (let functions = copyNumber(); functions > 0; functions--) cutFunction();
  }
  return pieces;
}

function spell(value) {
  const digits = value < RADIX ? [value] : [RADIX - 1 + Math.floor(value / RADIX), value % RADIX];
  if (FIRST_DIGIT + digits[0] > 126) throw new RangeError(`${value} is too large for two digits`);
  return String.fromCharCode(...digits.map((digit) => FIRST_DIGIT + digit));
}

/** `{symbols, packed}`: one table of symbols for all the binaries, and `{length, streams}` for each. */
export function packBinaries(binaries) {
  const pieceLists = binaries.map(cutIntoPieces);
  const counts = new Map();
  for (const { symbol } of pieceLists.flat()) counts.set(`${symbol}`, (counts.get(`${symbol}`) ?? 0) + 1);
  // The commonest symbols get one digit.
  const keys = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const codes = new Map(keys.map((key, code) => [key, code]));
  const packed = pieceLists.map((pieces, i) => {
    const streams = Array.from({ length: STREAMS }, () => []);
    for (const { symbol, operand } of pieces) {
      streams[0].push(codes.get(`${symbol}`));
      streams[symbol[0]].push(...operand);
    }
    return { length: binaries[i].length, streams: streams.map((values) => values.map(spell).join('')) };
  });
  return { symbols: keys.map((key) => key.split(',').map(Number)), packed };
}
