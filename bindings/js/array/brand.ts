// How our objects are recognised. Two copies of the package may be loaded at once, so `instanceof` cannot do it.
import { isObject } from '../check/values.js';

/** The key of an NDArray's View. It is this copy's own, so that the View's fields are free to change. */
export const VIEW: unique symbol = Symbol('view');

// These are shared by all copies, which read each other's objects through the public members alone.
export const NDARRAY = Symbol.for('ndwindow.NDArray');
export const RAGGED = Symbol.for('ndwindow.Ragged');
export const FILE = Symbol.for('ndwindow.ArrayFile');
export const SOURCE = Symbol.for('ndwindow.ArraySource');

export function hasBrand(value: unknown, brand: symbol): value is Record<string | symbol, unknown> {
  return isObject(value) && value[brand] !== undefined;
}

/** Marks all instances of a class. */
export function brandClass(prototype: object, brand: symbol, name: string): void {
  Object.defineProperties(prototype, { [brand]: { value: true }, [Symbol.toStringTag]: { value: name } });
}
