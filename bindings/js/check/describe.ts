const LONGEST_TEXT = 40;
const MOST_ITEMS = 16;

/** `Object` for a plain one; else `Date`, `Float32Array` and so on, from any realm. */
export function kindOf(value: object): string {
  const tag = Object.prototype.toString.call(value);
  // Most are options, on a hot path.
  return tag === '[object Object]' ? 'Object' : tag.slice(8, -1);
}

/** A value as an error message shows it: short, and without calling its methods. */
export function describe(value: unknown, nested = false): string {
  if (typeof value === 'string') return `'${value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) {
    if (nested || value.length > MOST_ITEMS) return `a list of ${value.length}`;
    return `[${Array.from(value, (item) => describe(item, true)).join(', ')}]`;
  }
  const kind = kindOf(value);
  return kind === 'Object' ? 'an object' : `${/^(?:[AEIO]|ND)/.test(kind) ? 'an' : 'a'} ${kind}`;
}

/** `'a', 'b' or 'c'`. */
export function alternatives(names: readonly string[]): string {
  const quoted = names.map((name) => `'${name}'`);
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} or ${quoted[quoted.length - 1]}` : quoted[0];
}

/** The error for a value of the wrong kind. `fn` is the public function, and `name` its argument. */
export function wrongKind(fn: string, name: string, allowed: string, value: unknown): TypeError {
  return new TypeError(`${fn}: ${name} must be ${allowed}, got ${describe(value)}`);
}

/** The error for a wrong value of the right kind. */
export function wrongValue(fn: string, name: string, allowed: string, value: unknown): RangeError {
  return new RangeError(`${fn}: ${name} must be ${allowed}, got ${describe(value)}`);
}
