import { array, diff, liveEwm, liveWindow, shift } from 'ndwindow';
import type {
  DecayOptions,
  LiveEwmOptions,
  LiveWindow,
  LiveWindowOptions,
  NDArray,
  SavedLiveWindow,
  TimedLiveWindow,
} from 'ndwindow';
import { dtypeOf, typeOf } from './expect.js';

const timed = typeOf(liveWindow({ span: '5 minutes' })).is<TimedLiveWindow>(true);
const sized = typeOf(liveWindow({ size: 3, minPeriods: 2 })).is<LiveWindow>(true);
timed.add(1, new Date());
sized.add(1);
timed.restore(typeOf(timed.save()).is<SavedLiveWindow>(true));
sized.restore(JSON.parse(JSON.stringify(sized.save())));
export const either: LiveWindow[] = [timed, sized];

export function refused(): void {
  // @ts-expect-error: a window with span needs a time.
  timed.add(1);
  // @ts-expect-error: neither size nor span.
  liveWindow({});
  // @ts-expect-error: neither size nor span.
  liveWindow({ minPeriods: 2 });
  // @ts-expect-error: both.
  liveWindow({ size: 3, span: 3 });
  // @ts-expect-error: a misspelt option.
  liveWindow({ size: 3, minPeriod: 2 });
  // @ts-expect-error: no rate.
  liveEwm({});
  // @ts-expect-error: two rates.
  liveEwm({ span: 3, alpha: 0.5 });
  // @ts-expect-error: a misspelt option.
  liveEwm({ span: 3, begin: 'first' });
  // @ts-expect-error: the state of the other kind.
  sized.restore(liveEwm({ span: 3 }).save());
  // @ts-expect-error: only diff is relative.
  shift([1], 1, { relative: true });
}

// Options whose type leaves the choice open are checked by the run alone.
interface Named extends LiveWindowOptions {
  size: number;
  name?: string;
}
interface Smoothing extends DecayOptions {
  name?: string;
}
const windowOf = (options: LiveWindowOptions) => liveWindow(options);
const namedOf = (options: Named) => liveWindow(options);
const chosen = (isTimed: boolean) => liveWindow(isTimed ? { span: 9 } : { size: 9 });
for (const live of [windowOf({ size: 2 }), namedOf({ size: 2 }), chosen(false)]) live.add(1);
const averageOf = (options: LiveEwmOptions) => liveEwm({ ...options, start: 'first' });
const smoothOf = (options: Smoothing) => liveEwm(options);
for (const live of [averageOf({ span: 2 }), smoothOf({ alpha: 1 }), liveEwm({ halfLife: 2 })]) live.add(1);
liveEwm({ halfLife: 'hour', start: 'first' }).add(1, 0);

typeOf(diff([1, 2]).toArray()).is<number[]>(true);
dtypeOf(shift(new Float32Array(2))).is('float32');
dtypeOf(diff([1n, 2n], 1, { dtype: 'int64', empty: 0 })).is('int64');
dtypeOf(diff(new Uint8Array(2), -1, { relative: true, out: new Float32Array(2) })).is('float32');

function copies(x: NDArray<'float32'> | NDArray<'int16'>): void {
  dtypeOf(x.copy()).is('float32', 'int16');
  dtypeOf(x.copy({ scale: 2 })).is('float32', 'float64');
  dtypeOf(x.copy({ bias: [1], overflow: 'clamp' })).is('float32', 'float64');
  dtypeOf(x.copy({ dtype: 'uint8' })).is('uint8');
  dtypeOf(x.copy<'int8'>({ dtype: 'int8', scale: 2 })).is('int8');
}
copies(array(new Int16Array(1)));

const ranked = (x: NDArray<'float32', 1> | NDArray<'float64', 1>) => x.copy().toArray();
typeOf(ranked(diff([1, 2]))).is<number[]>(true);

export function refusedCopies(x: NDArray<'int16'>): void {
  // @ts-expect-error: a misspelt option.
  x.copy({ scael: 2 });
  // @ts-expect-error: no factor.
  x.copy({ scale: '2' });
}
