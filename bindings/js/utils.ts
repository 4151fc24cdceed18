// `ndwindow/utils`: the array helpers of the poornn library, for real and complex arrays.
export { maskedConcatenate, takeSlice, tupleProd } from './helpers/arrays.js';
export { complexBackward, fsign, type Backward, type Derivative } from './helpers/complex.js';
export { dtype2token, dtypeC2r, dtypeR2c, type InexactDType } from './helpers/dtypes.js';
export { typedRandn, typedRandom, typedUniform, type RandomOptions } from './helpers/random.js';
export { scan2csc, type ScanOptions, type ScanPattern } from './helpers/scan.js';
