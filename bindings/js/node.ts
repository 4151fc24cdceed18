// `ndwindow/node`: files that are read on demand.
export type { ArrayFile } from './array/array-file.js';
export { openFile, type OpenFileOptions } from './file/open-file.js';
