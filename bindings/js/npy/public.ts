// What this folder exports from `ndwindow`.
export { fromNpy } from './read.js';
export { toNpy } from './write.js';
