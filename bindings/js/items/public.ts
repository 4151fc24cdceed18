// What this folder exports from `ndwindow`.
export { chunks, slide, type SlideOptions } from './slide.js';
