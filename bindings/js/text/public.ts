// What this folder exports from `ndwindow`.
export { decode } from './decode.js';
export { textWindows, type TextWindowsOptions } from './text-windows.js';
export { tokenize, type Split, type TokenizeOptions, type Tokens } from './tokenize.js';
