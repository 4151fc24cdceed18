// For esbuild, which follows no `new Worker`.
import * as parallel from 'ndwindow/parallel';
import { report } from '../pages/report.mjs';
import { tourOfCores } from './tour.mjs';

parallel.setWorkers({ create: () => new Worker('/built/thread.js') });
report(() => tourOfCores(parallel));
