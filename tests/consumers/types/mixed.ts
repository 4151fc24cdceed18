// Arrays from a CommonJS dependency, used by an ES module.
import { rolling, type NDArray, type Stack } from 'ndwindow';
import { frames, noise } from './commonjs.cjs';
import { dtypeOf } from './expect.js';

export const plain: NDArray<'float32'> = noise;
export const stack: Stack<'float32'> = frames;
dtypeOf(rolling(noise, 2).mean()).is('float32');
