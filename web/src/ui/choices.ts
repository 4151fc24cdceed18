import type { Boundary } from 'ndwindow';

export const BOUNDARIES: readonly Boundary[] = ['constant', 'edge', 'reflect', 'symmetric', 'wrap'];
