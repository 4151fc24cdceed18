// The core's imports: they move bytes between its heap and the operands of the current call. An exception that crosses
// a WebAssembly frame costs the instance, so each keeps the error and reports a failure instead.
import { GrowingList } from '../layout/allocate.js';
import type { DType, TypedArray } from '../layout/dtype.js';
import type { ByteReader } from '../layout/view.js';
import { DTYPE_NAMES, STATUS_NAMES, type Status } from '../schema.generated.js';
import { Bytes, copyShort, gatherWide, LONGEST_VIEW, WIDE_RUN } from './bytes.js';

/** Documents as UTF-8, a piece at a time. */
export interface TextReader {
  /** Writes the next bytes, and gives their number: 0 at the end. */
  next(target: Uint8Array): number;
}

export type Operand = TypedArray | ByteReader | GrowingList | TextReader;

/** A `WebAssembly.Memory`, in words that need no DOM library. */
export interface Memory {
  readonly buffer: ArrayBuffer;
}

export interface Misfit {
  readonly value: number | bigint;
  readonly dtype: DType;
}

/** Runs of up to this many bytes are moved by a loop. */
const SHORT_RUN = 112;

/** In place of a list, for the side of a move that is the heap. */
const PITCHED = 0;

/** A list is the heap address of 64-bit byte offsets, one for each of `count` runs. */
export class Host {
  /** How the call ended, with the detail of a failure. */
  status: Status = 'ok';
  detail = 0;
  /** With the status `'doesNotFit'`, the value and the dtype that cannot hold it. */
  misfit: Misfit = { value: 0, dtype: 'float64' };
  /** What an import caught. */
  error: unknown;
  /** Whether the call has changed what it reads, as one that adds to totals does. It must not be made again then. */
  hasChangedInput = false;
  /** The first `slots` are the call's. */
  readonly operands: (Operand | undefined)[] = [];
  slots = 0;
  /** The public function that is running, for messages. */
  #fn = '';
  readonly #opened: (Bytes | undefined)[] = [];
  /** A bit for each slot that has been read. */
  #fetched = 0;
  #heapBytes: Bytes | undefined;
  #heapWords: Int32Array = new Int32Array(0);
  readonly #memory: Memory;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** Lets go of the operands, and forgets how the last call ended. */
  reset(fn: string): void {
    while (this.slots > 0) this.operands[--this.slots] = this.#opened[this.slots] = undefined;
    this.#fn = fn;
    this.status = 'ok';
    this.error = undefined;
    this.#fetched = 0;
    this.hasChangedInput = false;
  }

  /** Gives the operand's slot. */
  add(operand: Operand): number {
    this.operands[this.slots] = operand;
    this.#opened[this.slots] = undefined;
    return this.slots++;
  }

  read(slot: number, list: number, count: number, bytes: number, to: number, pitch: number): boolean {
    try {
      this.#move(this.#source(slot), list, this.#heap(), PITCHED, count, bytes, to, pitch);
      return true;
    } catch (error) {
      return this.#fail(error);
    }
  }

  write(slot: number, list: number, count: number, bytes: number, from: number, pitch: number): boolean {
    try {
      const heap = this.#heap();
      const operand = this.operands[slot];
      if (operand instanceof GrowingList) {
        operand.reserve(this.#offset(list, count - 1) + bytes);
        this.#opened[slot] = new Bytes(operand.storage);
      }
      this.#move(heap, PITCHED, this.#sink(slot), list, count, bytes, from, pitch);
      return true;
    } catch (error) {
      return this.#fail(error);
    }
  }

  send(slot: number, list: number, count: number, bytes: number, sinkSlot: number, sinkList: number): boolean {
    try {
      this.#heap();
      this.#move(this.#source(slot), list, this.#sink(sinkSlot), sinkList, count, bytes, 0, 0);
      return true;
    } catch (error) {
      return this.#fail(error);
    }
  }

  /** Whether no other thread can write to the operand. */
  isExclusive(slot: number): boolean {
    const operand = this.operands[slot];
    return ArrayBuffer.isView(operand) && operand.buffer[Symbol.toStringTag] === 'ArrayBuffer';
  }

  /** A value that does not fit comes as `high + low`, in which `low` is 0 unless both are whole. */
  noteFailure(status: number, detail: number, high: number, low: number, dtype: number): void {
    this.status = STATUS_NAMES[status];
    this.detail = detail;
    this.misfit = { value: low === 0 ? high : BigInt(high) + BigInt(low), dtype: DTYPE_NAMES[dtype] };
  }

  nextText(slot: number, to: number, capacity: number): number {
    this.hasChangedInput = true;
    try {
      return (this.operands[slot] as TextReader).next(this.#heap().part(to, capacity));
    } catch (error) {
      this.#fail(error);
      return -1;
    }
  }

  #fail(error: unknown): false {
    this.error = error;
    return false;
  }

  /** The heap's bytes. When it grows, its old views become empty. */
  #heap(): Bytes {
    if (this.#heapBytes === undefined || this.#heapWords.length === 0) {
      this.#heapBytes = new Bytes(new Uint8Array(this.#memory.buffer));
      this.#heapWords = new Int32Array(this.#heapBytes.buffer);
    }
    return this.#heapBytes;
  }

  #bytes(slot: number): Bytes {
    return (this.#opened[slot] ??= new Bytes(this.operands[slot] as TypedArray));
  }

  #sink(slot: number): Bytes {
    if ((this.#fetched & (1 << slot)) !== 0) this.hasChangedInput = true;
    return this.#bytes(slot);
  }

  #source(slot: number): Bytes | ByteReader {
    this.#fetched |= 1 << slot;
    return ArrayBuffer.isView(this.operands[slot]) ? this.#bytes(slot) : (this.operands[slot] as ByteReader);
  }

  #offset(list: number, run: number): number {
    const at = (list >>> 2) + 2 * run;
    const low = this.#heapWords[at] >>> 0;
    const high = this.#heapWords[at + 1];
    return high === 0 ? low : low + high * 2 ** 32;
  }

  /** Moves `count` runs. On a side that is PITCHED, the first is at `heapAt`, and each next one `pitch` further. */
  #move(
    from: Bytes | ByteReader,
    fromList: number,
    to: Bytes,
    toList: number,
    count: number,
    bytes: number,
    heapAt: number,
    pitch: number,
  ): void {
    if (from instanceof Bytes && bytes <= SHORT_RUN && count > 1 && Math.max(from.length, to.length) <= LONGEST_VIEW) {
      const source = from.dataView;
      const target = to.dataView;
      // Every offset is its low word.
      const words = this.#heapWords;
      if (toList === PITCHED && bytes >= WIDE_RUN)
        return gatherWide(source, words, fromList >> 2, count, target, heapAt, pitch, bytes);
      for (let run = 0; run < count; run++, heapAt += pitch) {
        const at = fromList === PITCHED ? heapAt : words[(fromList >> 2) + 2 * run];
        copyShort(source, at, target, toList === PITCHED ? heapAt : words[(toList >> 2) + 2 * run], bytes);
      }
      return;
    }
    for (let run = 0; run < count; run++, heapAt += pitch) {
      const at = fromList === PITCHED ? heapAt : this.#offset(fromList, run);
      const toAt = toList === PITCHED ? heapAt : this.#offset(toList, run);
      if (from instanceof Bytes) from.copyLong(at, to, toAt, bytes);
      else this.#load(from, at, to, toAt, bytes);
    }
  }

  #load(from: ByteReader, at: number, to: Bytes, toAt: number, bytes: number): void {
    for (let done = 0; done < bytes; done += LONGEST_VIEW) {
      from.readInto(this.#fn, to.part(toAt + done, Math.min(bytes - done, LONGEST_VIEW)), at + done);
    }
  }
}
