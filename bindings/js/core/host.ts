// The core's imports: they move bytes between its heap and the operands of the current call. None may throw, since an
// exception that crosses a WebAssembly frame leaks its stack; each keeps the error and reports a failure instead.
import { GrowingList } from '../array/allocate.js';
import type { TypedArray } from '../array/dtype.js';
import type { ByteReader } from '../array/view.js';

/** Documents as UTF-8, a piece at a time. */
export interface TextReader {
  /** Writes the next bytes, and gives their number: 0 at the end. */
  next(target: Uint8Array): number;
}

export type Operand = TypedArray | ByteReader | GrowingList | TextReader;

/** Runs of up to this many bytes are moved by a loop, which beats making a typed array for each. */
const SHORT_RUN = 64;
/** Some runtimes allow no longer Uint8Array, although they allow larger buffers. */
const LONGEST_VIEW = 2 ** 31 - 1;

/** A typed array's bytes, with the views of them that have been needed so far. */
class Bytes {
  readonly buffer: ArrayBufferLike;
  private readonly start: number;
  private readonly length: number;
  private whole: Uint8Array | undefined;
  private words: DataView | undefined;

  constructor(array: TypedArray) {
    this.buffer = array.buffer;
    this.start = array.byteOffset;
    this.length = array.byteLength;
  }

  part(offset: number, length: number): Uint8Array {
    return new Uint8Array(this.buffer, this.start + offset, length);
  }

  put(run: Uint8Array, offset: number): void {
    if (this.length > LONGEST_VIEW) this.part(offset, run.length).set(run);
    else (this.whole ??= this.part(0, this.length)).set(run, offset);
  }

  get view(): DataView {
    return (this.words ??= new DataView(this.buffer, this.start, this.length));
  }
}

function copyShort(from: DataView, fromAt: number, to: DataView, toAt: number, bytes: number): void {
  let done = 0;
  for (; done + 4 <= bytes; done += 4) to.setInt32(toAt + done, from.getInt32(fromAt + done, true), true);
  for (; done < bytes; done++) to.setUint8(toAt + done, from.getUint8(fromAt + done));
}

export class Host {
  /** The public function that is running, for messages. */
  fn = '';
  /** What an import caught. */
  error: unknown;
  private operands: Operand[] = [];
  private opened: (Bytes | undefined)[] = [];
  private heapBytes: Bytes | undefined;
  private heapWords: Uint32Array = new Uint32Array(0);

  constructor(private readonly core: { readonly HEAPU8: Uint8Array }) {}

  /** Lets go of the operands. */
  reset(): void {
    if (this.operands.length === 0) return;
    this.operands = [];
    this.opened = [];
    this.error = undefined;
  }

  /** Gives the operand's slot. */
  add(operand: Operand): number {
    this.opened.push(undefined);
    return this.operands.push(operand) - 1;
  }

  read(slot: number, offsets: number, count: number, bytes: number, to: number): boolean {
    try {
      this.moveFrom(slot, offsets, this.heap(), 0, to, count, bytes);
      return true;
    } catch (error) {
      return this.fail(error);
    }
  }

  write(slot: number, offsets: number, count: number, bytes: number, from: number): boolean {
    try {
      const heap = this.heap();
      const operand = this.operands[slot];
      if (operand instanceof GrowingList) {
        operand.reserve(this.offset(offsets, count - 1) + bytes);
        this.opened[slot] = new Bytes(operand.storage);
      }
      this.move(heap, 0, from, this.bytes(slot), offsets, 0, count, bytes);
      return true;
    } catch (error) {
      return this.fail(error);
    }
  }

  send(slot: number, offsets: number, count: number, bytes: number, sink: number, sinkOffsets: number): boolean {
    try {
      this.heap();
      this.moveFrom(slot, offsets, this.bytes(sink), sinkOffsets, 0, count, bytes);
      return true;
    } catch (error) {
      return this.fail(error);
    }
  }

  nextText(slot: number, to: number, capacity: number): number {
    try {
      return (this.operands[slot] as TextReader).next(this.heap().part(to, capacity));
    } catch (error) {
      this.fail(error);
      return -1;
    }
  }

  private fail(error: unknown): false {
    this.error = error;
    return false;
  }

  /** The heap's bytes. When it grows, its old views become empty. */
  private heap(): Bytes {
    if (this.heapBytes === undefined || this.heapWords.length === 0) {
      this.heapBytes = new Bytes(this.core.HEAPU8);
      this.heapWords = new Uint32Array(this.heapBytes.buffer);
    }
    return this.heapBytes;
  }

  private bytes(slot: number): Bytes {
    return (this.opened[slot] ??= new Bytes(this.operands[slot] as TypedArray));
  }

  /** Entry `index` of a list of 64-bit offsets in the heap. */
  private offset(list: number, index: number): number {
    const at = (list >>> 2) + 2 * index;
    const high = this.heapWords[at + 1];
    return high === 0 ? this.heapWords[at] : this.heapWords[at] + high * 2 ** 32;
  }

  private moveFrom(
    slot: number,
    list: number,
    to: Bytes,
    toList: number,
    toStart: number,
    count: number,
    bytes: number,
  ): void {
    const source = this.operands[slot];
    if (ArrayBuffer.isView(source)) return this.move(this.bytes(slot), list, 0, to, toList, toStart, count, bytes);
    for (let run = 0; run < count; run++) {
      const toAt = toList === 0 ? toStart + run * bytes : this.offset(toList, run);
      for (let done = 0; done < bytes; done += LONGEST_VIEW) {
        const target = to.part(toAt + done, Math.min(bytes - done, LONGEST_VIEW));
        (source as ByteReader).readInto(this.fn, target, this.offset(list, run) + done);
      }
    }
  }

  /** On each side the runs lie at the offsets of a list, or, where the list is 0, one after another from a start. */
  private move(
    from: Bytes,
    fromList: number,
    fromStart: number,
    to: Bytes,
    toList: number,
    toStart: number,
    count: number,
    bytes: number,
  ): void {
    const isShort = bytes <= SHORT_RUN && count > 1;
    const fromView = isShort ? from.view : undefined;
    const toView = isShort ? to.view : undefined;
    for (let run = 0; run < count; run++) {
      const fromAt = fromList === 0 ? fromStart + run * bytes : this.offset(fromList, run);
      const toAt = toList === 0 ? toStart + run * bytes : this.offset(toList, run);
      if (fromView !== undefined && toView !== undefined) {
        copyShort(fromView, fromAt, toView, toAt, bytes);
        continue;
      }
      for (let done = 0; done < bytes; done += LONGEST_VIEW) {
        to.put(from.part(fromAt + done, Math.min(bytes - done, LONGEST_VIEW)), toAt + done);
      }
    }
  }
}
