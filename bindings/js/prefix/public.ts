export type { DecayOptions, EwmStart } from './decay.js';
export { ewm, type Ewm, type EwmOptions } from './ewm.js';
export { expanding, type Expanding, type ExpandingOptions } from './expanding.js';
