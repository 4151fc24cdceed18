// What this folder exports from `ndwindow`.
export { mapTiles, type MapTilesOptions } from './map-tiles.js';
