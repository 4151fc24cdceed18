// Jest runs this before each test file.
import { fillUnsetArraysWithJunk } from './junk.js';
import { SEAM_TILE_BYTES, setTileBytes } from './tiles.js';

setTileBytes(SEAM_TILE_BYTES);
fillUnsetArraysWithJunk();
