// One instance of the core, with a memory of its own. It keeps no user's data between calls.
import createCore from 'ndwindow-core';
import { BUFFER_LENGTH, MAX_ARRAYS } from '../schema.generated.js';
import type { MainModule } from './embind.generated.js';
import { Host, type Memory } from './host.js';
import { compiledPart, type Part } from './part.js';
import { base } from './parts.generated.js';
import { explainingRefusal } from './start-faults.js';

export type Core = MainModule & { memory: Memory; host: Host; baseExports: object };

/** The functions that take their arguments from the buffer. */
export type KernelName = { [Name in keyof Core]: Core[Name] extends () => unknown ? Name : never }[keyof Core];

/** Tests put a number of bytes on `globalThis` under this key, from before the first call, to have tiles of that size. */
const TILE_BYTES = Symbol.for('ndwindow.tileBytes');

export const wantedTileBytes = (): number | undefined => (globalThis as { [TILE_BYTES]?: number })[TILE_BYTES];

export class Instance {
  readonly core: Core;
  readonly host: Host;
  /**
   * True while a kernel runs. An exception, such as a stack overflow, leaves it so, along with the core's own stack
   * and heap in mid-call: such an instance must not be used again. Nor is one by a generator that a kernel is
   * reading. A flag needs no stack, which a handler might lack.
   */
  isBusy = false;
  #buffer = new Float64Array(0);
  readonly #isUnderTest = wantedTileBytes() !== undefined;
  /** A bit for the index of each part that this instance has, along with all that it needs. */
  #loaded = 1 << base.index;

  constructor(fn: string, wasmMemory?: Memory) {
    this.core = explainingRefusal(fn, () => createCore({ compiled: compiledPart(base), wasmMemory }) as Core);
    this.host = this.core.host = new Host(this.core.memory);
  }

  /**
   * The doubles that carry a call's arguments and results, and from BUFFER_LENGTH on the address of each operand. A view
   * of them empties when the memory grows.
   */
  get numbers(): Float64Array {
    if (this.#buffer.length === 0) {
      this.#buffer = new Float64Array(this.core.memory.buffer, this.core.bufferAddress(), BUFFER_LENGTH + MAX_ARRAYS);
    }
    return this.#buffer;
  }

  /** Takes on a part, which imports from the base and fills its own slots of the table of functions. */
  load(fn: string, part: Part): void {
    if ((this.#loaded & (1 << part.index)) !== 0) return;
    for (const needed of part.needs) this.load(fn, needed);
    this.#instantiate(fn, part);
    this.#loaded |= 1 << part.index;
  }

  #instantiate(fn: string, part: Part): void {
    const imports = { '': this.core.baseExports as WebAssembly.ModuleImports };
    explainingRefusal(fn, () => new WebAssembly.Instance(compiledPart(part), imports));
  }

  /** A failure is left with the host. */
  run<Name extends KernelName>(fn: string, part: Part, kernel: Name): ReturnType<Core[Name]> {
    this.load(fn, part);
    if (this.#isUnderTest) this.core.setTileBytes(wantedTileBytes() ?? 0);
    this.isBusy = true;
    const result = this.core[kernel]();
    this.isBusy = false;
    return result as ReturnType<Core[Name]>;
  }
}
