import { report } from './report.mjs';
import { takeTour } from './unbundled.mjs';

report(takeTour);
