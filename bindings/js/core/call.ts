// What the generated functions of kernels.generated.ts stand on: a call's arguments, its instance, and its failure.
import type { GrowingList } from '../layout/allocate.js';
import type { DType, TypedArray } from '../layout/dtype.js';
import { CLAMP_ADVICE, misfitText, type Scalar } from '../layout/scalar.js';
import { checkIntact, type Readable, type View } from '../layout/view.js';
import { BUFFER_LENGTH, MAX_RESULTS } from '../schema.generated.js';
import { arenaOf, type ArenaMemory } from './arena-memory.js';
import type { Operand } from './host.js';
import { Instance, type Core, type KernelName } from './instance.js';
import { errorFor, type Messages } from './messages.js';
import type { Part } from './part.js';

/** An array that the core reads or writes. */
export type ArrayOperand = Readable | GrowingList;

/** A heap never shrinks, so one that a huge window has grown beyond this is left to the garbage collector. */
const LARGEST_KEPT_HEAP = 128 * 2 ** 20;

/** The arguments of one call after another. No code of the user's may run between `start` and `run`. */
export class OutgoingCall {
  #fn = '';
  #numbers: Float64Array;
  #count = 0;
  /** A bit for each slot whose array lies in an arena. */
  #inArena = 0;

  constructor(readonly instance: Instance) {
    this.#numbers = instance.numbers;
  }

  /** False after an exception out of the core, or one that kept `run` from seeing to a grown memory. */
  get isUsable(): boolean {
    return !this.instance.isBusy && this.#numbers.length > 0;
  }

  /** The numbers of the struct that the kernel gave. */
  get results(): Float64Array {
    return this.instance.numbers;
  }

  start(fn: string): this {
    this.#fn = fn;
    this.#count = this.#inArena = 0;
    this.instance.host.reset(fn);
    return this;
  }

  put(value: number): void {
    this.#numbers[this.#count++] = value;
  }

  putOperand(operand: Operand): void {
    this.put(this.instance.host.add(operand));
  }

  putStorage(array: ArrayOperand): void {
    if (ArrayBuffer.isView(array.base)) checkIntact(this.#fn, array as View);
    if (arenaOf(array.base) !== undefined) this.#inArena |= 1 << this.instance.host.slots;
    this.putOperand(array.base);
  }

  run<Name extends KernelName>(part: Part, kernel: Name, messages?: Messages): ReturnType<Core[Name]> {
    const fn = this.#fn;
    let instance = this.#inArena === 0 ? this.instance : this.#movedToArena();
    let result = instance.run(fn, part, kernel);
    if (instance !== this.instance) {
      if (instance.host.status === 'outOfMemory' && !instance.host.hasChangedInput) {
        instance.host.reset(fn);
        result = (instance = this.instance).run(fn, part, kernel);
      } else {
        for (let i = 0, from = instance.numbers; i < MAX_RESULTS; i++) this.#numbers[i] = from[i];
        this.instance.host.reset(fn);
      }
    }
    const { status, detail, misfit, error } = instance.host;
    instance.host.reset(fn);
    if (this.#numbers.length === 0) this.#noteGrowth();
    if (status === 'ok') return result;
    if (status === 'doesNotFit')
      throw new RangeError(`${fn}: ${misfitText(misfit.value, misfit.dtype)}${CLAMP_ADVICE}`);
    throw status === 'storageFailed' ? error : errorFor(fn, status, detail, messages);
  }

  /** Gives the arguments to the instance of the arena that they lie in. With several arenas they stay where they are. */
  #movedToArena(): Instance {
    const { operands, slots } = this.instance.host;
    let arena: ArenaMemory | undefined;
    for (let slot = 0; slot < slots; slot++) {
      if ((this.#inArena & (1 << slot)) === 0) continue;
      const home = arenaOf(operands[slot]);
      if (home !== (arena ??= home)) return this.instance;
    }
    const instance = (arena as ArenaMemory).instanceFor(this.#fn);
    const { host, numbers } = instance;
    host.reset(this.#fn);
    for (let i = 0; i < this.#count; i++) numbers[i] = this.#numbers[i];
    for (let slot = 0; slot < slots; slot++) {
      host.add(operands[slot] as Operand);
      const isLent = (this.#inArena & (1 << slot)) !== 0;
      numbers[BUFFER_LENGTH + slot] = isLent ? (operands[slot] as TypedArray).byteOffset : 0;
    }
    return instance;
  }

  #noteGrowth(): void {
    this.#numbers = this.instance.numbers;
    if (this.#numbers.buffer.byteLength > LARGEST_KEPT_HEAP) current = undefined;
  }
}

/** Made on first use, and again after its instance has been dropped. */
let current: OutgoingCall | undefined;

/** Starts a call for the public function `fn`. */
export function begin(fn: string): OutgoingCall {
  if (current === undefined || !current.isUsable) current = new OutgoingCall(new Instance(fn));
  return current.start(fn);
}

export function coreFor(fn: string, part: Part): Core {
  const { instance } = begin(fn);
  instance.load(fn, part);
  return instance.core;
}

export function scalarParts({ dtype, value, imaginary }: Scalar): { dtype: DType; first: number; second: number } {
  if (typeof value === 'number') return { dtype, first: value, second: imaginary };
  return { dtype, first: Number(BigInt.asUintN(32, value)), second: Number(BigInt.asUintN(32, value >> 32n)) };
}
