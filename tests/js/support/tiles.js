// The size of the core's tiles, which tests set so that their data crosses seams whatever the default becomes.
const TILE_BYTES = Symbol.for('ndwindow.tileBytes');

/** The arrays of the tests named for seams are sized to cross those of tiles this large. */
export const SEAM_TILE_BYTES = 128 * 1024;

export function setTileBytes(bytes) {
  globalThis[TILE_BYTES] = bytes;
}

/** Gives `run()` with tiles of this size. */
export function withTileBytes(bytes, run) {
  const before = globalThis[TILE_BYTES];
  setTileBytes(bytes);
  try {
    return run();
  } finally {
    setTileBytes(before);
  }
}
