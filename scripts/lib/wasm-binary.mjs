// What Binaryen's tools cannot do with a WebAssembly binary: read the linker's symbols and relocations, and move data.
// Their format is in Linking.md of the WebAssembly tool conventions.

const [CODE_SECTION, DATA_SECTION] = [10, 11];
const [ACTIVE, I32_CONST, END] = [0, 0x41, 0x0b];
const HEADER_BYTES = 8;
const SYMBOL_TABLE = 8;
const [FUNCTION, DATA, SECTION] = [0, 1, 3];
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];
/** The relocations that name a symbol: a call, a function's slot in the table (in code, in data), and an address. */
const [CALL, SLOT_IN_CODE, SLOT_IN_DATA, ...ADDRESSES] = [0, 1, 2, 3, 4, 5];

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  /** An unsigned LEB128 number. */
  number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) value += ((byte = this.bytes[this.at++]) % 128) * scale;
    return value;
  }

  /** The range of a stretch of bytes that starts with its length. */
  range() {
    const length = this.number();
    return { start: this.at, end: (this.at += length) };
  }

  block() {
    const { start, end } = this.range();
    return this.bytes.subarray(start, end);
  }

  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /** Reads the rest as blocks, each after a number that tells its kind. */
  blocksByKind() {
    const blocks = new Map();
    while (this.at < this.bytes.length) blocks.set(this.number(), this.block());
    return blocks;
  }
}

const sectionsOf = (binary) => new Reader(binary.subarray(HEADER_BYTES)).blocksByKind();

/** Each as `{address, start, bytes}`, where `start` is its place in the section. */
function segmentsIn(section) {
  const reader = new Reader(section);
  return reader.list(() => {
    const [mode, opcode, address] = Array.from({ length: 4 }, () => reader.number());
    if (mode !== ACTIVE || opcode !== I32_CONST) throw new Error('a data segment has no fixed address');
    const { start, end } = reader.range();
    return { address, start, bytes: section.subarray(start, end) };
  });
}

function readSymbol(reader, bodies, segments) {
  const [kind, flags] = [reader.number(), reader.number()];
  const isDefined = (flags & UNDEFINED) === 0;
  if (kind === DATA) {
    const name = reader.block().toString();
    if (!isDefined) return { name };
    const [segment, offset, size] = [segments[reader.number()], reader.number(), reader.number()];
    const [start, bytes] = [segment.start + offset, segment.bytes.subarray(offset, offset + size)];
    return { name, section: DATA_SECTION, start, end: start + size, address: segment.address + offset, bytes };
  }
  const index = reader.number();
  const name = kind !== SECTION && (isDefined || flags & EXPLICIT_NAME) ? reader.block().toString() : '';
  return kind === FUNCTION && isDefined ? { name, section: CODE_SECTION, ...bodies[index] } : { name };
}

/**
 * The symbols of a binary that was linked with --emit-relocs, each as `{name, refers, slots}`: the symbols that its code or data mentions, and for each
 * function among them whose address it takes, that function's slot in the table. Data has `address` and `bytes` too.
 */
export function readSymbols(binary) {
  const module = new WebAssembly.Module(binary);
  const custom = (name) => new Reader(Buffer.from(WebAssembly.Module.customSections(module, name)[0]));
  const sections = sectionsOf(binary);

  const code = new Reader(sections.get(CODE_SECTION));
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function');
  const bodies = [...imported, ...code.list(() => code.range())];
  const segments = segmentsIn(sections.get(DATA_SECTION));

  const linking = custom('linking');
  linking.number();
  const table = new Reader(linking.blocksByKind().get(SYMBOL_TABLE));
  const symbols = table.list(() => ({ ...readSymbol(table, bodies, segments), refers: [], slots: new Map() }));

  for (const [section, name] of [
    [CODE_SECTION, 'reloc.CODE'],
    [DATA_SECTION, 'reloc.DATA'],
  ]) {
    const bytes = sections.get(section);
    const relocations = custom(name);
    relocations.number();
    relocations.list(() => {
      const [type, offset, target] = [relocations.number(), relocations.number(), symbols[relocations.number()]];
      if (ADDRESSES.includes(type)) relocations.number();
      else if (![CALL, SLOT_IN_CODE, SLOT_IN_DATA].includes(type)) return;
      for (const owner of symbols) {
        if (owner.section !== section || !(offset >= owner.start && offset < owner.end)) continue;
        owner.refers.push(target);
        if (type === SLOT_IN_CODE) owner.slots.set(target, new Reader(bytes.subarray(offset)).number());
        if (type === SLOT_IN_DATA) owner.slots.set(target, bytes.readUInt32LE(offset));
      }
    });
  }
  return symbols;
}

/** Overwrites these data symbols with zeros, in a binary of the same link. */
export function eraseData(binary, symbols) {
  for (const segment of segmentsIn(sectionsOf(binary).get(DATA_SECTION))) {
    for (const { address, bytes } of symbols) {
      const within = (offset) => Math.min(Math.max(offset - segment.address, 0), segment.bytes.length);
      segment.bytes.fill(0, within(address), within(address + bytes.length));
    }
  }
}

/** A number below 2^31 as five bytes of LEB128, which read the same signed or unsigned. */
const paddedNumber = (value) => [0, 7, 14, 21, 28].map((shift) => ((value >> shift) & 127) | (shift < 28 ? 128 : 0));

/** A binary that has no data, with a segment added for each of these data symbols. */
export function withData(binary, symbols) {
  const segments = symbols.flatMap(({ address, bytes }) => [
    ...[ACTIVE, I32_CONST, ...paddedNumber(address), END],
    ...[...paddedNumber(bytes.length), ...bytes],
  ]);
  const section = [...paddedNumber(symbols.length), ...segments];
  return Buffer.from([...binary, DATA_SECTION, ...paddedNumber(section.length), ...section]);
}
