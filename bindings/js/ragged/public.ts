// What this folder exports from `ndwindow`.
export { raggedWindows, type RaggedWindows, type RaggedWindowsOptions } from './ragged-windows.js';
export { ragged, type Ragged } from './ragged.js';
