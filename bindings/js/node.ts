// `ndwindow/node`: files that are read on demand.
export type { ArrayFile } from './array/types.js';
export { openFile, type OpenFileOptions } from './file/open-file.js';
