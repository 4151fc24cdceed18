// What this folder exports from `ndwindow`.
export type { Boundaries, Boundary } from './boundary.js';
export type { Geometry, PadName, PadWidths, RowGeometry } from './geometry.js';
export { pad, roll, type PadOptions, type RollOptions } from './pad.js';
export { patches, type PatchesOptions } from './patches.js';
export type { Anchor } from './placement.js';
export { tileCoords, type TileOptions } from './tiles.js';
export { windows } from './windows.js';
