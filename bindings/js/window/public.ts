// What this folder exports from `ndwindow`.
export type { Reduce } from './blend.js';
export type { Boundary } from './boundary.js';
export { fold, type FoldOptions } from './fold.js';
export type { Geometry, PadName, PadWidths, RowGeometry } from './geometry.js';
export { pad, roll, type PadOptions, type RollOptions } from './pad.js';
export { patches, type PatchesOptions } from './patches.js';
export type { Anchor } from './placement.js';
export { stitch, stitcher, type Stitcher, type StitcherOptions, type StitchOptions } from './stitch.js';
export { tileCoords, type TileOptions } from './tiles.js';
export { windows } from './windows.js';
