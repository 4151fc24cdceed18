/** Recurses through each of `calls` in turn until the stack overflows, 60 times in all. Gives how often it did. */
export function overflowWithin(calls) {
  let overflows = 0;
  for (let round = 0; round < 60; round++) {
    const descend = () => {
      calls[round % calls.length]();
      descend();
    };
    // Starting from near the end of the stack keeps this quick, and a frame more each round moves the overflow along.
    const fromDepth = (frames) => (frames > 0 ? fromDepth(frames - 1) + 1 : descend());
    try {
      fromDepth(7000 + round);
    } catch (error) {
      if (/call stack/.test(error.message)) overflows++;
    }
  }
  return overflows;
}
