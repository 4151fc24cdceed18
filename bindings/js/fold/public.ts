// What this folder exports from `ndwindow`.
export type { Reduce } from './blend.js';
export { fold, type FoldOptions } from './fold.js';
export { stitch, stitcher, type Stitcher, type StitcherOptions, type StitchOptions } from './stitch.js';
