// Under Jest new arrays are always cleared, so this runs in a process of its own.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const program = fileURLToPath(new URL('uncleared-results.mjs', import.meta.url));
const resultsOver = (byte) => JSON.parse(execFileSync(process.execPath, [program, String(byte)]));

test('no result depends on what its memory held before', () => {
  const [clean, dirty] = [resultsOver(0), resultsOver(0xab)];
  expect(dirty.allocations).toBeGreaterThan(20);
  expect(dirty.digests).toEqual(clean.digests);
});
