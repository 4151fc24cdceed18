// `ndwindow`: everything that runs in any host. Whatever these files export is a promise to users.
export * from './arena/public.js';
export * from './array/public.js';
export * from './batch/public.js';
export * from './fold/public.js';
export * from './items/public.js';
export * from './live/public.js';
export * from './npy/public.js';
export * from './rolling/public.js';
export * from './rows/public.js';
export * from './source/public.js';
export * from './stream/public.js';
export * from './text/public.js';
export * from './tiles/public.js';
export * from './window/public.js';
