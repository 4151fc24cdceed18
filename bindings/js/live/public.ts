// What this folder exports from `ndwindow`.
export { liveEwm, type LiveEwm, type LiveEwmOptions } from './ewm.js';
export { liveWindow, type LiveWindow, type LiveWindowOptions } from './live-window.js';
