import { jest } from '@jest/globals';
import { array } from 'ndwindow';
import { SEAM_TILE_BYTES, withTileBytes } from '../support/tiles.js';

/** A conversion fetches each tile, and stores it, with one `set`. */
function tilesInConversion(bytes) {
  const set = jest.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'set');
  array(new Float32Array(bytes / 4)).copy({ dtype: 'int32' });
  const calls = set.mock.calls.length;
  set.mockRestore();
  return calls / 2;
}

test('tests run with the tiles that their seam cases are sized for', () => {
  expect(tilesInConversion(4 * SEAM_TILE_BYTES)).toBe(4);
});

test('a test can make the tiles smaller, for a while', () => {
  expect(withTileBytes(1024, () => tilesInConversion(8192))).toBe(8);
  expect(tilesInConversion(8192)).toBe(1);
});
