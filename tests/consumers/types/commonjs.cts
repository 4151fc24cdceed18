// This file compiles to `require`, and so reads the other set of declarations.
import { samples, windows } from 'ndwindow';
import { openFile } from 'ndwindow/node';
import { typedRandn } from 'ndwindow/utils';

export const noise = typedRandn('float32', [8]);
export const frames = windows(noise, 2);
export const data: Float32Array = samples(noise, { inputLength: 2 }).at(0).x.data;
export const open = (path: string) => openFile(path, { dtype: 'uint16' });
