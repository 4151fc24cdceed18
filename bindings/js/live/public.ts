// What this folder exports from `ndwindow`.
export { liveEwm, type LiveEwm, type LiveEwmOptions } from './ewm.js';
export { liveWindow, type LiveWindow, type LiveWindowOptions, type TimedLiveWindow } from './live-window.js';
export type { SavedLiveEwm } from './saved-ewm.js';
export type { SavedLiveWindow } from './saved-window.js';
