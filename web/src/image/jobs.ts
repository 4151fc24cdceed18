export { asPng, decodePicture } from './file-jobs.js';
export { filterImage } from './filter-job.js';
export { tileAndStitch, tilesAsPng } from './tiles-jobs.js';
