// Which windows of a stream have become complete.
import type { View } from '../array/view.js';
import type { Boundary } from '../window/boundary.js';
import { place, unwindowed, type AxisWindows, type WindowSpec } from '../window/geometry.js';
import { Carry } from './carry.js';

/** Computes the result of some windows of `rows`, whose first is row `firstRow` of the stream. */
export type Emit = (rows: View, placed: readonly AxisWindows[], firstRow: number) => View;

export class Stepper {
  private readonly carry: Carry;
  /** The windows as they lie while the end is unknown. */
  private readonly open: WindowSpec;
  /** How many rows must have come before the padding at the start is known. */
  private readonly lead: number;
  /** How many of the last rows the padding at the end may read. */
  private readonly tail: number;
  private emitted = 0;

  constructor(
    private readonly fn: string,
    private readonly spec: WindowSpec,
    boundary: Boundary,
    private readonly emit: Emit,
  ) {
    if (spec.pad === 'same' || boundary === 'wrap') {
      const option = spec.pad === 'same' ? "pad: 'same'" : "boundary: 'wrap'";
      throw new RangeError(
        `${fn}: ${option} needs the whole length, which a stream does not know; use the one-shot call`,
      );
    }
    this.carry = new Carry(fn, 'chunk');
    // No pad reaches further than it does from a single row.
    const { before, after } = place(fn, spec, 1);
    this.open = { ...spec, pad: undefined, before, after: 0 };
    const mirrors = boundary === 'reflect' || boundary === 'symmetric';
    this.lead = mirrors ? Math.max(before + (boundary === 'reflect' ? 1 : 0), 1) : 1;
    this.tail = mirrors ? after + 1 : boundary === 'edge' ? 1 : 0;
  }

  push(input: unknown): View {
    const { carry, open } = this;
    const chunk = carry.read(input);
    const total = carry.total + chunk.shape[0];
    const windows = place(this.fn, open, total);
    const complete = total < this.lead ? 0 : windows.count;
    const result = this.emitUpTo(complete, windows, carry.stage(chunk));
    this.emitted = complete;
    carry.commit(chunk.shape[0], Math.min(complete * open.step - open.before, total - this.tail));
    return result;
  }

  flush(): View {
    const { carry } = this;
    const windows = place(this.fn, this.spec, carry.total);
    const result = this.emitUpTo(windows.count, windows, carry.held);
    this.emitted = 0;
    carry.reset();
    return result;
  }

  private emitUpTo(count: number, { size, step, dilation, before }: AxisWindows, rows: View): View {
    const { emitted, carry } = this;
    const placed = rows.shape.map(unwindowed);
    placed[0] = {
      size,
      step,
      dilation,
      before: carry.first + before - emitted * step,
      after: 0,
      count: count - emitted,
    };
    return this.emit(rows, placed, carry.first);
  }
}
