import { inSmallHeap } from '../support/small-heap.js';
import { temporaryFolder } from './folder.js';

const { write } = temporaryFolder();
const path = write('bytes.bin', Buffer.from([1, 2, 3]));

test.each(['batches', 'samples'])('a file stays open while its %s can read it, and closes once collected', (cut) => {
  const findings = inSmallHeap(
    64,
    async (nd, path, cut) => {
      const { readdirSync } = await import('node:fs');
      const { setTimeout: pause } = await import('node:timers/promises');
      const before = readdirSync('/dev/fd').length;
      const openNow = () => readdirSync('/dev/fd').length - before;
      async function openAfterCollecting(wanted) {
        for (let tries = 0; tries < 500 && openNow() > wanted; tries++) await pause(10).then(() => globalThis.gc());
        return openNow();
      }
      const open = () => nd.openFile([path, path], { dtype: 'uint8' });
      const options = cut === 'batches' ? { batchSize: 1, seqLength: 2 } : { batchSize: 1, inputLength: 2 };
      const sequences = [nd[cut](open(), options)];
      // The next file gets the descriptors of a closed one, whose collection must not close them again.
      open().close();
      sequences.push(nd[cut](open(), options));
      open();
      const whileRead = await openAfterCollecting(4);
      const rows = sequences.splice(0).map((sequence) => sequence.at(0).x.toArray());
      return { whileRead, rows, afterwards: await openAfterCollecting(0) };
    },
    path,
    cut,
  );
  expect(findings).toEqual({ whileRead: 4, rows: [[[1, 2]], [[1, 2]]], afterwards: 0 });
});

test('a host without Symbol.dispose gets no member in its place', () => {
  const keys = inSmallHeap(
    64,
    ({ openFile }, path) => {
      globalThis.Symbol = { for: Symbol.for, iterator: Symbol.iterator, toStringTag: Symbol.toStringTag };
      return Object.keys(openFile(path, { dtype: 'uint8' }));
    },
    path,
  );
  expect(keys).toEqual(['dtype', 'shape', 'ranges', 'read', 'close']);
});
