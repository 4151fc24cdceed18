// What this folder exports from `ndwindow`.
export { textChunks, type TextChunk, type TextChunksOptions } from './chunks/text-chunks.js';
export { decode } from './decode.js';
export type { Split, TokenizerOptions } from './options.js';
export { textWindows, type TextWindowsOptions } from './text-windows.js';
export { tokenize, type LocatedTokens, type TokenizeOptions, type Tokens } from './tokenize.js';
export { tokenizer, type Tokenizer } from './tokenizer.js';
