// A user's test. Jest runs it in a realm of its own, whose arrays and errors are not Node's.
const { writeFileSync, readFileSync } = require('node:fs');
const { fromNpy, rolling, toNpy, windows } = require('ndwindow');
const { openFile } = require('ndwindow/node');
const { fsign } = require('ndwindow/utils');

test("results are the test's own kind of array", () => {
  expect(windows([1, 2, 3], 2).toArray()).toStrictEqual([
    [1, 2],
    [2, 3],
  ]);
  expect(fsign(Float32Array.of(-3, 4)).data).toStrictEqual(Float32Array.of(-1, 1));
});

test("Node's Buffers and files are inputs", () => {
  expect(
    rolling(Buffer.from([1, 5, 2]), 2, { pad: 'none' })
      .max()
      .toArray(),
  ).toEqual([5, 5]);
  writeFileSync('jest.npy', toNpy([4, 5]));
  expect(fromNpy(readFileSync('jest.npy')).toArray()).toEqual([4, 5]);
  const file = openFile('jest.npy');
  expect(file.read(1, 2).toArray()).toEqual([5]);
  file.close();
});

test("errors are the test's own kind", () => {
  expect(() => windows([1], 0)).toThrow(RangeError);
});
