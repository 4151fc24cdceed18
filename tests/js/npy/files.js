// .npy files, written by hand.

/** A file of this header text and these data bytes, in hexadecimal. */
export function fileOf(text, hex = '', version = 1) {
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  length.writeUIntLE(text.length + 1, 0, length.length);
  const latin1 = (string) => Buffer.from(string, 'latin1');
  return Buffer.concat([
    latin1('\x93NUMPY'),
    Buffer.of(version, 0),
    length,
    latin1(`${text}\n`),
    Buffer.from(hex, 'hex'),
  ]);
}

export const dict = (descr, shape, order = 'False') =>
  `{'descr': ${descr}, 'fortran_order': ${order}, 'shape': ${shape}, }`;
