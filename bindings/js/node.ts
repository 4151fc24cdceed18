// `ndwindow/node`: files that are read on demand.
export type { ArrayFile } from './array/array-file.js';
export { openFile } from './file/open-file.js';
export type { OpenFileOptions } from './source/stored-rows.js';
