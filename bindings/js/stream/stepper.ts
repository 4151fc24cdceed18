// Holds a stream's rows, and hands on the windows that the core finds complete.
import * as kernels from '../core/kernels.generated.js';
import type { AxisWindows, StreamStep, WindowSpec } from '../core/kernels.generated.js';
import type { View } from '../layout/view.js';
import type { Boundary } from '../window/boundary.js';
import { PLACING_MESSAGES, unwindowed } from '../window/geometry.js';
import { Carry } from './carry.js';

/** Computes the result of some windows of `rows`, whose first is row `firstRow` of the stream. */
export type Emit = (rows: View, placed: readonly AxisWindows[], firstRow: number) => View;

export class Stepper {
  private readonly carry: Carry;
  private emitted = 0;

  constructor(
    private readonly fn: string,
    private readonly spec: WindowSpec,
    private readonly boundary: Boundary,
    private readonly emit: Emit,
  ) {
    if (spec.pad === 'same' || boundary === 'wrap') {
      const option = spec.pad === 'same' ? "pad: 'same'" : "boundary: 'wrap'";
      throw new RangeError(
        `${fn}: ${option} needs the whole length, which a stream does not know; use the one-shot call`,
      );
    }
    this.carry = new Carry(fn, 'chunk');
    // Windows beyond the limits are refused now, and not at the first push.
    this.advance(0, false);
  }

  push(input: unknown): View {
    const { carry } = this;
    const chunk = carry.read(input);
    const { windows, firstNeeded } = this.advance(carry.total + chunk.shape[0], false);
    const result = this.emitOver(carry.stage(chunk), windows);
    this.emitted += windows.count;
    carry.commit(chunk.shape[0], firstNeeded);
    return result;
  }

  flush(): View {
    const { carry } = this;
    const result = this.emitOver(carry.held, this.advance(carry.total, true).windows);
    this.emitted = 0;
    carry.reset();
    return result;
  }

  private advance(rows: number, hasEnded: boolean): StreamStep {
    const progress = { rows, firstHeld: this.carry.first, emitted: this.emitted, hasEnded };
    return kernels.advanceStream(this.fn, this.spec, this.boundary, progress, PLACING_MESSAGES);
  }

  private emitOver(rows: View, windows: AxisWindows): View {
    const placed = rows.shape.map(unwindowed);
    placed[0] = windows;
    return this.emit(rows, placed, this.carry.first);
  }
}
