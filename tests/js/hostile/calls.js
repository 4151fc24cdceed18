// A valid call of every public function and method. The sweep spoils one position of it at a time.
import './calls/arrays.js';
import './calls/batches.js';
import './calls/differences.js';
import './calls/files.js';
import './calls/parallel.js';
import './calls/rows.js';
import './calls/saved.js';
import './calls/sources.js';
import './calls/statistics.js';
import './calls/streams.js';
import './calls/text.js';
import './calls/utils.js';
import './calls/windows.js';

export { CALLS } from './calls/common.js';
