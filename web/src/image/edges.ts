import type { Boundary } from 'ndwindow';

/** Opaque white. The default fill, 0, would go into the alpha channel too, and make the edge transparent. */
const OPAQUE_WHITE = 255;

/** The options that say what lies outside a picture. */
export const edgeOptions = (boundary: Boundary): { boundary: Boundary; fill?: number } => ({
  boundary,
  fill: boundary === 'constant' ? OPAQUE_WHITE : undefined,
});
