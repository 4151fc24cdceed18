// The everyday jobs. `prepare(nd)` gives `ours` and `plain`, the loop that a careful user would write, and `close` if
// there is anything to release. Both allocate their results, which must agree within the job's `tolerance`. A job
// that `isUnlike` its loop in the work that it does is left out of every mean.
import { arrays } from './arrays.mjs';
import { batches } from './batches.mjs';
import { differences } from './differences.mjs';
import { images } from './images.mjs';
import { live } from './live.mjs';
import { rows } from './rows.mjs';
import { series } from './series.mjs';
import { sources } from './sources.mjs';
import { statistics } from './statistics.mjs';
import { text } from './text.mjs';
import { tiles } from './tiles.mjs';
import { time } from './time.mjs';

export const everyday = {
  ...batches,
  ...sources,
  ...rows,
  ...arrays,
  ...text,
  ...series,
  ...time,
  ...differences,
  ...statistics,
  ...images,
  ...tiles,
  ...live,
};
