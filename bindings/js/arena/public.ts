// What this folder exports from `ndwindow`.
export { arena, type Arena, type ArenaArrayOptions } from './arena.js';
