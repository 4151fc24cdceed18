/** How many of these ascending numbers are at most `value`. Of stretches with these ends, that is the one that holds it. */
export function countUpTo(ascending: ArrayLike<number | bigint>, value: number | bigint): number {
  let low = 0;
  for (let high = ascending.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
