// Writing one call's arguments as bindings/embind/call.hpp reads them, and turning its status into an error.
import { GrowingList } from '../array/allocate.js';
import { TRAITS } from '../array/dtype.js';
import type { Scalar } from '../array/scalar.js';
import { checkIntact, dense, type Readable, type View } from '../array/view.js';
import { MAX_INT32 } from '../check/values.js';
import type { Operand } from './host.js';
import { Instance, type KernelName } from './instance.js';

/** The core's Status. */
const STATUSES = [
  'ok',
  'outOfMemory',
  'storageFailed',
  'tooLarge',
  'windowTooLarge',
  'emptyAxis',
  'nanInInteger',
  'badValue',
] as const;
type Failure = Exclude<(typeof STATUSES)[number], 'ok' | 'storageFailed'>;

/** A message for each failure, from the detail that comes with it. */
export type Messages = Partial<Record<Failure, (detail: number) => string>>;

export const MAX_WINDOW_CELLS = 2 ** 24;

export const windowTooLarge = (cells: number): string =>
  `a window of ${cells} cells is over the limit of 2^24; give a smaller size`;

const MESSAGES: Required<Messages> = {
  outOfMemory: () =>
    'the working memory for this call is over its limit (1 GiB for one buffer, 2 GiB in all), or could not be allocated',
  tooLarge: () => 'a list is over the limit of 2^31 - 1 entries',
  windowTooLarge,
  emptyAxis: () => "only boundary 'constant' can be read from an empty axis",
  nanInInteger: () => 'the result holds NaN, which an integer dtype cannot; give empty, the value to use instead',
  badValue: (position) => `entry ${position} of a list changed while it was being read`,
};

/** Made on first use. */
let instance: Instance | undefined;

const isShared = (buffer: ArrayBufferLike): boolean => buffer[Symbol.toStringTag] !== 'ArrayBuffer';

/** No other call, and no code of the user's, may run between its construction and `run`. */
export class Call {
  private readonly instance: Instance;
  private readonly numbers: Float64Array;
  private count = 0;

  constructor(private readonly fn: string) {
    this.instance = instance ??= new Instance(fn);
    this.numbers = instance.numbers;
    instance.host.reset();
    instance.host.fn = fn;
  }

  number(value: number): this {
    this.numbers[this.count++] = value;
    return this;
  }

  flag(value: boolean): this {
    return this.number(value ? 1 : 0);
  }

  dims(values: readonly number[]): this {
    this.number(values.length);
    for (let i = 0; i < values.length; i++) this.number(values[i]);
    return this;
  }

  operand(operand: Operand): this {
    return this.number(this.instance.host.add(operand));
  }

  array(view: Readable | GrowingList): this {
    if (view instanceof GrowingList)
      return this.operand(view)
        .flag(false)
        .layout(dense(view, view.dtype, [MAX_INT32]));
    const { base } = view;
    const isInMemory = ArrayBuffer.isView(base);
    if (isInMemory) checkIntact(this.fn, view as View);
    return this.operand(base)
      .flag(isInMemory && !isShared(base.buffer))
      .layout(view);
  }

  optionalArray(view: Readable | undefined): this {
    return view === undefined ? this.flag(false) : this.flag(true).array(view);
  }

  scalar({ dtype, value, imaginary }: Scalar): this {
    this.number(TRAITS[dtype].code);
    if (typeof value === 'number') return this.number(value).number(imaginary);
    return this.number(Number(BigInt.asUintN(32, value))).number(Number(BigInt.asUintN(32, value >> 32n)));
  }

  optionalScalar(scalar: Scalar | undefined): this {
    return scalar === undefined ? this.flag(false) : this.flag(true).scalar(scalar);
  }

  /** Gives the results, which are valid until the next call. */
  run(kernel: KernelName, messages?: Messages): Float64Array {
    const { core, host } = this.instance;
    const status = STATUSES[core[kernel]()];
    const { error } = host;
    host.reset();
    if (this.instance.isBloated) instance = undefined;
    const results = this.instance.numbers;
    if (status === 'ok') return results;
    if (status === 'storageFailed') throw error;
    throw new RangeError(`${this.fn}: ${(messages?.[status] ?? MESSAGES[status])(results[0])}`);
  }

  private layout(view: View<unknown>): this {
    return this.number(TRAITS[view.dtype].code).dims(view.shape).dims(view.strides).number(view.offset);
  }
}
