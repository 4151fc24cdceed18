// Data of any length whose every element is known without a second copy.

/** A prime, so that a position that is off by a power of two gives another value. */
const PERIOD = 251;

export const rampAt = (position) => position % PERIOD;

/** A typed array of `rampAt`, with all its pages in RAM. */
export function ramp(Storage, length) {
  const values = new Storage(length);
  for (let i = 0; i < PERIOD; i++) values[i] = i;
  for (let done = PERIOD; done < length; done *= 2) values.copyWithin(done, 0, done);
  return values;
}

/** How many of `values` are not `wanted(i)`. */
export function countWrong(values, wanted) {
  let wrong = 0;
  for (let i = 0; i < values.length; i++) if (values[i] !== wanted(i)) wrong++;
  return wrong;
}
