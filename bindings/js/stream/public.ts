// What this folder exports from `ndwindow`.
export { foldStream, type FoldStreamOptions } from './fold-stream.js';
export { rollingByStream, type RollingByStreamOptions, type TimedStream } from './rolling-by-stream.js';
export { rollingStream, type RollingStreamOptions } from './rolling-stream.js';
export { toTransformStream } from './transform.js';
export type { Chunk, Stream } from './types.js';
export { windowStream, type WindowStreamOptions } from './window-stream.js';
