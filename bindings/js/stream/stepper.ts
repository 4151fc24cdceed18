// Holds a stream's rows, and hands on the windows that the core finds complete.
import * as kernels from '../core/kernels.generated.js';
import type { AxisWindows, StreamStep, WindowSpec } from '../core/kernels.generated.js';
import type { View } from '../layout/view.js';
import type { Boundary } from '../schema.generated.js';
import { PLACING_MESSAGES, unwindowed } from '../window/geometry.js';
import type { Carry } from './carry.js';

/** Computes the result of some windows of the carry's rows. */
export type Emit = (windows: AxisWindows) => View;

/** The windows of every axis of some rows. */
export const placedOver = (rows: View, windows: AxisWindows): AxisWindows[] =>
  rows.shape.map((length, axis) => (axis === 0 ? windows : unwindowed(length)));

export class Stepper {
  #emitted = 0;
  readonly #fn: string;
  readonly #carry: Carry;
  readonly #spec: WindowSpec;
  readonly #boundary: Boundary;
  readonly #emit: Emit;

  constructor(fn: string, carry: Carry, spec: WindowSpec, boundary: Boundary, emit: Emit) {
    this.#fn = fn;
    this.#carry = carry;
    this.#spec = spec;
    this.#boundary = boundary;
    this.#emit = emit;
    if (spec.pad === 'same' || boundary === 'wrap') {
      const option = spec.pad === 'same' ? "pad: 'same'" : "boundary: 'wrap'";
      throw new RangeError(
        `${fn}: ${option} needs the whole length, which a stream does not know; use the one-shot call`,
      );
    }
    // Windows beyond the limits are refused now, and not at the first push.
    this.#advance(0, false);
  }

  push(input: unknown): View {
    const carry = this.#carry;
    const chunk = carry.read(input);
    const { windows, firstNeeded } = this.#advance(carry.total + chunk.shape[0], false);
    carry.stage(chunk);
    const result = this.#emit(windows);
    this.#emitted += windows.count;
    carry.commit(firstNeeded);
    return result;
  }

  flush(): View {
    const carry = this.#carry;
    carry.stageNothing();
    const result = this.#emit(this.#advance(carry.total, true).windows);
    this.reset();
    return result;
  }

  reset(): void {
    this.#emitted = 0;
    this.#carry.reset();
  }

  #advance(rows: number, hasEnded: boolean): StreamStep {
    const progress = { rows, firstHeld: this.#carry.first, emitted: this.#emitted, hasEnded };
    return kernels.advanceStream(this.#fn, this.#spec, this.#boundary, progress, PLACING_MESSAGES);
  }
}
