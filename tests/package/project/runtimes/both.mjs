// Two copies at once, as when an ES module and a CommonJS dependency both use the package.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as imported from 'ndwindow';
import * as importedFiles from 'ndwindow/node';

const require = createRequire(import.meta.url);
const copies = [
  { ...imported, ...importedFiles },
  { ...require('ndwindow'), ...require('ndwindow/node') },
];
writeFileSync('bytes.bin', Uint8Array.of(7, 8, 9));

async function exchange(maker, user) {
  const frames = maker.windows([1, 2, 3], 2);
  const out = maker.zeros([2, 2]);
  user.array(frames).copy({ scale: 10, out });
  const file = maker.openFile('bytes.bin', { dtype: 'uint8' });
  const fromFile = user.samples(file, { inputLength: 2 }).at(0).y.toArray();
  file.close();
  const pipe = ReadableStream.from([[1, 2]]).pipeThrough(user.toTransformStream(maker.windowStream(2)));
  return {
    isOtherCopy: maker.NDArray !== user.NDArray,
    isInstance: frames instanceof user.NDArray,
    sharesMemory: user.array(frames).base.buffer === frames.base.buffer,
    out: out.toArray(),
    complex: user.roll(maker.array(Float32Array.of(1, 2, 3, 4), { interleaved: true }), 1).get(0),
    ragged: user.raggedWindows(maker.ragged([[1, 2], [3]]), 2).windows.toArray(),
    fromFile,
    piped: (await pipe.getReader().read()).value.toArray(),
  };
}

console.log(JSON.stringify([await exchange(copies[0], copies[1]), await exchange(copies[1], copies[0])]));
