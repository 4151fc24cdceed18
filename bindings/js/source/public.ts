// What this folder exports from `ndwindow`.
export { openSource } from './open-source.js';
export type { ArraySource, ByteSource, OpenSourceOptions, Signal, SourceInput } from './types.js';
