import { openFile } from 'ndwindow/node';
import { add, RESULT } from './common.js';

/** Any file will do as raw bytes. */
const SOME_FILE = new URL(import.meta.url);
function withFile(args, use) {
  const file = openFile(...args);
  try {
    return use(file);
  } finally {
    file.close();
  }
}
add(
  'openFile',
  (options) => withFile([SOME_FILE, options], (file) => file.read(0, 0)),
  () => [{ dtype: 'uint8', shape: [-1, 1], offset: 1 }],
);
add(
  'openFile.read',
  (...args) => withFile([SOME_FILE, { dtype: 'uint8' }], (file) => file.read(...args)),
  () => [0, 2, RESULT],
);

add(
  'openFile',
  (...args) => withFile(args, (file) => [file.ranges, file.read(0, 1)]),
  () => [[SOME_FILE, SOME_FILE], { dtype: 'uint8' }],
);
