import * as parallel from '../node_modules/ndwindow/dist/esm/parallel.js';
import { report } from '../pages/report.mjs';
import { tourOfCores } from './tour.mjs';

report(() => tourOfCores(parallel));
