// What the generated functions of kernels.generated.ts stand on: a call's arguments, its instance, and its failure.
import type { GrowingList } from '../layout/allocate.js';
import type { DType } from '../layout/dtype.js';
import type { Scalar } from '../layout/scalar.js';
import { checkIntact, type Readable, type View } from '../layout/view.js';
import type { Operand } from './host.js';
import { Instance, type Core, type KernelName } from './instance.js';
import { errorFor, type Messages } from './messages.js';

/** An array that the core reads or writes. */
export type ArrayOperand = Readable | GrowingList;

/** A heap never shrinks, so one that a huge window has grown beyond this is left to the garbage collector. */
const LARGEST_KEPT_HEAP = 128 * 2 ** 20;

/** The arguments of one call after another. No code of the user's may run between `start` and `run`. */
export class Call {
  private fn = '';
  private numbers: Float64Array;
  private count = 0;

  constructor(readonly instance: Instance) {
    this.numbers = instance.numbers;
  }

  /** False after an exception out of the core, or one that kept `run` from seeing to a grown memory. */
  get isUsable(): boolean {
    return !this.instance.isBusy && this.numbers.length > 0;
  }

  /** The numbers of the struct that the kernel gave. */
  get results(): Float64Array {
    return this.instance.numbers;
  }

  start(fn: string): this {
    this.fn = fn;
    this.count = 0;
    this.instance.host.reset(fn);
    return this;
  }

  put(value: number): void {
    this.numbers[this.count++] = value;
  }

  putOperand(operand: Operand): void {
    this.put(this.instance.host.add(operand));
  }

  putStorage(array: ArrayOperand): void {
    if (ArrayBuffer.isView(array.base)) checkIntact(this.fn, array as View);
    this.putOperand(array.base);
  }

  run<Name extends KernelName>(kernel: Name, messages?: Messages): ReturnType<Core[Name]> {
    const { instance, fn } = this;
    const result = instance.run(kernel);
    const { status, detail, error } = instance.host;
    instance.host.reset(fn);
    if (this.numbers.length === 0) this.noteGrowth();
    if (status === 'ok') return result;
    throw status === 'storageFailed' ? error : errorFor(fn, status, detail, messages);
  }

  private noteGrowth(): void {
    this.numbers = this.instance.numbers;
    if (this.numbers.buffer.byteLength > LARGEST_KEPT_HEAP) current = undefined;
  }
}

/** Made on first use, and again after its instance has been dropped. */
let current: Call | undefined;

/** Starts a call for the public function `fn`. */
export function begin(fn: string): Call {
  if (current === undefined || !current.isUsable) current = new Call(new Instance(fn));
  return current.start(fn);
}

export const coreFor = (fn: string): Core => begin(fn).instance.core;

export function scalarParts({ dtype, value, imaginary }: Scalar): { dtype: DType; first: number; second: number } {
  if (typeof value === 'number') return { dtype, first: value, second: imaginary };
  return { dtype, first: Number(BigInt.asUintN(32, value)), second: Number(BigInt.asUintN(32, value >> 32n)) };
}
