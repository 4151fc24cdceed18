import {
  buckets,
  ewm,
  expanding,
  rollingBy,
  type Buckets,
  type BucketsOptions,
  type EwmOptions,
  type Label,
  type Nested,
} from 'ndwindow';
import { typeOf } from './expect.js';

const x = [1, 4];
const days = ['2025-03-01', '2025-03-02'];
const names = ['a', 'b'];

const shared = buckets(x, days, { every: 'day', groups: names });
typeOf(shared.labels).is<string[]>(true);
typeOf(shared.ends).is<Float64Array>(true);
typeOf(shared.last().toArray()).is<number[][]>(true);
typeOf(buckets([x, x], days, { every: 'day', groups: names }).sum().toArray()).is<Nested<number>>(true);
typeOf(buckets(x, days, { every: 'day', groups: names, skipEmpty: true }).sum().toArray()).is<number[]>(true);
typeOf(buckets([x, x], days, { gap: 'hour', groups: names }).sum().toArray()).is<number[][]>(true);
typeOf(buckets(x, days, { edges: days }).count().toArray()).is<number[]>(true);
typeOf(buckets(x, [0n, 1n], { gap: 1n }).ends).is<BigInt64Array>(true);
typeOf(rollingBy(x, days, 'month', { timeZone: 'Asia/Tokyo' }).mean().toArray()).is<number[]>(true);

typeOf(buckets(x, x, { every: 1, groups: Int32Array.of(1, 2) }).labels).is<number[]>(true);
typeOf(buckets(x, x, { every: 1, groups: BigInt64Array.of(1n, 2n) }).labels).is<bigint[]>(true);
typeOf(buckets(x, x, { every: 1, groups: ['a', undefined] }).labels).is<(string | null)[]>(true);
typeOf(expanding(x).max().toArray()).is<number[]>(true);
export const anyBuckets: Buckets = shared;

export function undecided(skipEmpty: boolean, options: BucketsOptions, decay: EwmOptions) {
  typeOf(ewm(x, decay).mean().toArray()).is<number[]>(true);
  typeOf(buckets(x, x, { ...options, groups: names }).labels).is<string[]>(true);
  typeOf(buckets(x, x, { every: 1, groups: names, skipEmpty }).sum().toArray()).is<Nested<number>>(true);
  typeOf(buckets(x, x, options).labels).is<Label[] | undefined>(true);
}

export function refused() {
  // @ts-expect-error It needs every, edges or gap.
  buckets(x, x, {});
  // @ts-expect-error Only one of them.
  buckets(x, x, { every: 1, gap: 1 });
  // @ts-expect-error No such option.
  buckets(x, x, { every: 1, timezone: 'UTC' });
  // @ts-expect-error It needs a rate.
  ewm(x, {});
}
