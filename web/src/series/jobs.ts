// The jobs of the Series view. The Worker can run whatever this file exports.
export { readTableFile } from '../table/read.js';
export { rollSeries } from './rolling-jobs.js';
export { sampleTable } from './sample.js';
export { previewSamples, samplesAsNpy } from './training-jobs.js';
export { seriesAsCsv, tableAsNpy } from './write.js';
