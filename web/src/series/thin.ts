// A chart a thousand pixels wide needs only the lowest and highest value in each pixel, however many rows there are.

/** uPlot's layout: the positions, then each line's values, with null for a gap. */
export type Points = [xs: number[], ...lines: (number | null)[][]];

/** The first position in ascending `xs` whose value is `x` or more. */
export function firstFrom(xs: Float64Array, x: number): number {
  let [low, high] = [0, xs.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (xs[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The lowest and highest finite value of some rows, in the order in which they come. */
function extremes(values: Float64Array, start: number, stop: number): (number | null)[] {
  let [low, high, lowAt, highAt] = [Infinity, -Infinity, -1, -1];
  for (let row = start; row < stop; row++) {
    const value = values[row];
    if (value < low && value > -Infinity) {
      low = value;
      lowAt = row;
    }
    if (value > high && value < Infinity) {
      high = value;
      highAt = row;
    }
  }
  if (lowAt < 0) return [null, null];
  return lowAt < highAt ? [low, high] : [high, low];
}

/** At most two points a pixel between `min` and `max`, and one beyond each end, so that lines reach the edges. */
export function thinned(
  xs: Float64Array,
  lines: readonly Float64Array[],
  min: number,
  max: number,
  pixels: number,
): Points {
  const [positions, ...kept]: Points = [[], ...lines.map(() => [])];
  const add = (start: number, stop: number): void => {
    if (start < 0 || stop > xs.length || start >= stop) return;
    const count = Math.min(2, stop - start);
    positions.push(...[xs[start], xs[stop - 1]].slice(0, count));
    lines.forEach((values, i) => kept[i].push(...extremes(values, start, stop).slice(0, count)));
  };
  let start = firstFrom(xs, min);
  add(start - 1, start);
  for (let pixel = 1; pixel <= pixels; pixel++) {
    const stop = firstFrom(xs, min + ((max - min) * pixel) / pixels);
    add(start, stop);
    start = stop;
  }
  // The rows that lie on `max` itself may be many.
  let stop = start + 1;
  while (stop < xs.length && xs[stop] === xs[start]) stop++;
  if (start < xs.length) add(start, stop);
  return [positions, ...kept];
}
