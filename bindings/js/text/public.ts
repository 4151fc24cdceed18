// What this folder exports from `ndwindow`.
export { decode } from './decode.js';
export type { Split, TokenizerOptions } from './options.js';
export { textChunks, type TextChunk, type TextChunksOptions } from './text-chunks.js';
export { textWindows, type TextWindowsOptions } from './text-windows.js';
export { tokenize, type LocatedTokens, type TokenizeOptions, type Tokens } from './tokenize.js';
export { tokenizer, type Tokenizer } from './tokenizer.js';
