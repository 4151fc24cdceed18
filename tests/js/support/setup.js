// Jest runs this before each test file.
import { SEAM_TILE_BYTES, setTileBytes } from './tiles.js';

setTileBytes(SEAM_TILE_BYTES);
