// What this folder exports from `ndwindow`.
export { liveWindow, type LiveWindow, type LiveWindowOptions } from './live-window.js';
