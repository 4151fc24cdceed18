// `ndwindow/utils`: the array helpers of the poornn library, for real and complex arrays.
export { maskedConcatenate, takeSlice, tupleProd } from './utils/arrays.js';
export { complexBackward, fsign, type Backward, type Derivative } from './utils/complex.js';
export { dtype2token, dtypeC2r, dtypeR2c, type InexactDType } from './utils/dtypes.js';
export { typedRandn, typedRandom, typedUniform, type RandomOptions } from './utils/random.js';
export { scan2csc, type ScanOptions, type ScanPattern } from './utils/scan.js';
