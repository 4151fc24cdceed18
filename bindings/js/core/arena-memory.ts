// The memory of an arena. It has a fixed size, so its views never detach, and an instance of the core of its own, so
// the collector frees both at once. From address 0 up it holds the core's statics and stack, the user's arrays, and the
// core's heap.
import type { TypedArray } from '../layout/dtype.js';
import type { Memory, Operand } from './host.js';
import { Instance } from './instance.js';
import { compiledPart } from './part.js';
import { base } from './parts.generated.js';
import { addressSpaceFault, explainingRefusal } from './start-faults.js';

const PAGE_BYTES = 65536;
/** All that is not the user's. The system backs only the pages that a call touches. */
const WORKING_BYTES = 64 * 2 ** 20;
/** The core's addresses are below 2^31. */
export const LARGEST_ARENA = 2 ** 31 - 2 * WORKING_BYTES;

/** By their buffers. It is absent until the first is made, which spares other programs the search. */
let arenas: WeakMap<object, ArenaMemory> | undefined;

function fixedMemory(fn: string, capacity: number): Memory {
  const pages = Math.ceil((capacity + WORKING_BYTES) / PAGE_BYTES);
  // A host without WebAssembly has its own explanation.
  explainingRefusal(fn, () => compiledPart(base));
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch (cause) {
    const reason = addressSpaceFault(cause) ?? `${capacity} bytes are more than this runtime can allocate`;
    throw new RangeError(`${fn}: ${reason}`, { cause });
  }
}

export class ArenaMemory {
  /** How many bytes have been handed out, with their alignment. */
  used = 0;
  readonly buffer: ArrayBuffer;
  readonly #memory: Memory;
  /** The address of the user's first byte. */
  readonly #start: number;
  #instance: Instance;

  constructor(
    fn: string,
    readonly capacity: number,
  ) {
    this.#memory = fixedMemory(fn, capacity);
    this.buffer = this.#memory.buffer;
    this.#instance = new Instance(fn, this.#memory);
    this.#start = this.#instance.core.setAside(capacity);
    (arenas ??= new WeakMap()).set(this.buffer, this);
  }

  /** After an exception out of the core this is a new instance, which sets the same bytes aside. */
  instanceFor(fn: string): Instance {
    if (this.#instance.isBusy) {
      new Uint8Array(this.buffer).fill(0, 0, this.#start);
      const instance = new Instance(fn, this.#memory);
      instance.core.setAside(this.capacity);
      this.#instance = instance;
    }
    return this.#instance;
  }

  /** Hands out `bytes` at a multiple of `alignment`, and gives their address, or undefined if they do not fit. */
  claim(bytes: number, alignment: number): number | undefined {
    const offset = Math.ceil(this.used / alignment) * alignment;
    if (bytes === 0) return this.#start;
    if (offset + bytes > this.capacity) return undefined;
    this.used = offset + bytes;
    return this.#start + offset;
  }

  /** Whether a view of the buffer lies within the user's bytes. */
  holds({ byteOffset, byteLength }: TypedArray): boolean {
    return byteOffset >= this.#start && byteOffset + byteLength <= this.#start + this.capacity;
  }
}

export function arenaOf(operand: Operand | undefined): ArenaMemory | undefined {
  if (arenas === undefined || !ArrayBuffer.isView(operand)) return undefined;
  const arena = arenas.get(operand.buffer);
  return arena?.holds(operand) ? arena : undefined;
}
