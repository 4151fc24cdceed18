// What an operating system may do, but will not do on demand: node:fs is wrapped here.
import { jest } from '@jest/globals';
import * as fs from 'node:fs';
import { expectError } from '../support/errors.js';
import { bytesOf } from '../support/layouts.js';
import { temporaryFolder } from './folder.js';

const spies = Object.fromEntries(['openSync', 'readSync', 'closeSync'].map((name) => [name, jest.fn()]));
jest.unstable_mockModule('node:fs', () => ({ ...fs, ...spies }));
const { samples } = await import('ndwindow');
const { openFile } = await import('ndwindow/node');

const { write } = temporaryFolder();
const path = write('values.bin', bytesOf(Float64Array.of(0.1, 0.2, 0.3, 0.4)));
const failWith = (code) => () => {
  throw Object.assign(new Error(`${code}: as the system puts it`), { code });
};

beforeEach(() => {
  for (const [name, spy] of Object.entries(spies)) spy.mockReset().mockImplementation(fs[name]);
});

test('a short read is carried on', () => {
  spies.readSync.mockImplementation((descriptor, target, at, length, position) =>
    fs.readSync(descriptor, target, at, Math.min(length, 3), position),
  );
  const file = openFile(path, { dtype: 'float64' });
  expect(file.read(1, 4).toArray()).toEqual([0.2, 0.3, 0.4]);
  file.close();
});

test('a failed read names the file and the cause, and may be tried again', () => {
  const file = openFile(path, { dtype: 'float64' });
  const sequence = samples(file, { inputLength: 3 });
  spies.readSync.mockImplementationOnce(failWith('EIO'));
  expectError(() => sequence.at(0), RangeError, /samples: cannot read '.*values.bin': EIO/);
  expect(sequence.at(0).y.toArray()).toEqual([[0.4]]);
  file.close();
});

test('a file that may not be read says so', () => {
  spies.openSync.mockImplementationOnce(failWith('EACCES'));
  expectError(() => openFile(path, { dtype: 'float64' }), RangeError, 'permission is denied');
});

test('a refused file is closed again', () => {
  expect(() => openFile(path, { dtype: 'float64', offset: 1 })).toThrow('no multiple');
  expect(spies.closeSync.mock.calls).toEqual([[spies.openSync.mock.results[0].value]]);
});

test('shuffled samples from many files hold few descriptors, and close gives them all back', () => {
  const paths = Array.from({ length: 300 }, (_, i) => write(`${i}.bin`, bytesOf(Int32Array.of(2 * i, 2 * i + 1))));
  const held = () => spies.openSync.mock.calls.length - spies.closeSync.mock.calls.length;
  let most = 0;
  spies.readSync.mockImplementation((...args) => {
    most = Math.max(most, held());
    return fs.readSync(...args);
  });
  const file = openFile(paths, { dtype: 'int32' });
  for (const { x, starts } of samples(file, { inputLength: 1, shuffle: true, seed: 1, ranges: file.ranges }))
    expect([...x.data]).toEqual([...starts]);
  file.close();
  expect([most, held()]).toEqual([64, 0]);
});

test('the files before a refused one are closed again', () => {
  expect(() => openFile([path, path, write('odd.bin', Buffer.alloc(3))], { dtype: 'float64' })).toThrow('odd.bin');
  expect(spies.closeSync).toHaveBeenCalledTimes(3);
});
