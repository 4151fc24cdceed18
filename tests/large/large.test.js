// Each case runs in a process of its own, so that the memory it reports is its own. Sizes are in MB.
import { execFileSync } from 'node:child_process';
import { totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';

/** What "flat" allows: compiled code and the like. A leak of 8 bytes a call or row would exceed it. */
const FLAT = 1;
const HEAP_LIMIT = 32;
const PROCESS_LIMIT = 200;

/** Runs a file of cases/, and shows and gives its findings. */
function run(name) {
  const script = fileURLToPath(new URL(`cases/${name}.js`, import.meta.url));
  const findings = JSON.parse(execFileSync(process.execPath, ['--expose-gc', script], { timeout: 600_000 }));
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value);
  process.stdout.write(`${name}: ${JSON.stringify(findings, rounded)}\n`);
  return findings;
}

test('a window view of 100 million elements takes no memory', () => {
  const { held, peak, ...view } = run('window-view');
  expect(view).toEqual({ shape: [100e6 - 999, 1000], isRight: true });
  expect(held).toBeLessThan(0.1);
  expect(peak).toBeLessThan(5);
});

test('copying a 1 GB result keeps the WebAssembly heap small', () => {
  const { heap, beyond, ...copy } = run('gigabyte-copy');
  expect(copy).toEqual({ result: 1024, wrong: 0 });
  expect(heap).toBeLessThan(HEAP_LIMIT);
  expect(beyond).toBeLessThan(PROCESS_LIMIT);
});

test('a stitcher rebuilds a 6000 × 4000 × 3 image in memory that does not grow with the tiles', () => {
  const { tiles, wrong, growth, heap } = run('stitched-image');
  expect([tiles, wrong]).toEqual([3 * 27 * 18, 0]);
  expect(growth).toBeLessThan(FLAT);
  expect(heap).toBeLessThan(HEAP_LIMIT);
});

test('with skipEmpty, a million rows that lie ten million buckets apart take little memory', () => {
  const { peak, ...bars } = run('sparse-buckets');
  expect(bars).toEqual({ count: 1e6, wrong: 0 });
  expect(peak).toBeLessThan(2 * PROCESS_LIMIT);
});

test('streams that are fed ten million rows hold flat memory', () => {
  const { rows, counts, wrong, growth, peak } = run('long-streams');
  expect([rows, wrong]).toEqual([1e7, 0]);
  expect(counts).toEqual({ frames: 99_998, means: 1e7 - 250, medians: 1e7 - 250, maxima: 1e7 });
  expect(growth).toBeLessThan(FLAT);
  expect(peak).toBeLessThan(PROCESS_LIMIT);
});

test('shuffled batches from a 16 GiB token file are right beyond position 2^32, in a small process', () => {
  const { count, checkedBeyond32Bits, wrong, peak } = run('token-file');
  expect([count, wrong]).toEqual([2 ** 33 - 256, 0]);
  expect(checkedBeyond32Bits).toBeGreaterThan(50);
  expect(peak).toBeLessThan(PROCESS_LIMIT);
});

test('shuffled and ordered batches from a source of 2^40 bytes are right, in a small process', () => {
  const { count, wrong, shuffledPeak, peak } = run('terabyte-source');
  expect([count, wrong]).toEqual([3000 + 8192, 0]);
  expect(shuffledPeak).toBeLessThan(250);
  expect(peak).toBeLessThan(350);
});

test('a blended 2× upscale of 24 megapixels needs little beyond its input and result', () => {
  const { pixels, wrong, beyond } = run('upscaled-photo');
  expect([pixels, wrong]).toEqual([96e6, 0]);
  expect(beyond).toBeLessThan(350);
});

test('a million mixed calls in one synchronous loop, failing and abandoned ones too, keep memory flat', () => {
  const { calls, wrong, growth, heap, peak } = run('mixed-calls');
  expect([calls, wrong]).toEqual([1e6, 0]);
  expect(growth).toBeLessThan(FLAT);
  expect(heap).toBeLessThan(HEAP_LIMIT);
  expect(peak).toBeLessThan(PROCESS_LIMIT);
});

const testWithRoom = totalmem() > 7.5 * 2 ** 30 ? test : test.skip;

testWithRoom('a 3 GB Float32Array works in rolling, patches and batches (needs 8 GB of RAM)', () => {
  const { beyondInput, beyondBoth, ...results } = run('three-gigabytes');
  expect(results).toEqual({ input: 3072, wrong: { patches: 0, batches: 0, rolling: 0 } });
  expect(beyondInput).toBeLessThan(PROCESS_LIMIT);
  expect(beyondBoth).toBeLessThan(PROCESS_LIMIT);
});

test('interleaved groups of over 256 MiB, and a bucket of over 2^24 rows, are right', () => {
  expect(run('wide-groups')).toEqual({ wrong: 0, isRight: true });
});

test('1,000 live windows of 10,000 values, read for mean and p95, hold flat memory over 100 million adds', () => {
  const { adds, wrong, growth, peak } = run('live-windows');
  expect([adds, wrong]).toEqual([1e8, 0]);
  expect(growth).toBeLessThan(FLAT);
  expect(peak).toBeLessThan(300);
});

test('an expanding mean of 100 million values needs little beyond its input and result', () => {
  const { wrong, beyond } = run('expanding-mean');
  expect(wrong).toBe(0);
  expect(beyond).toBeLessThan(50);
});

test('ragged takes tens of millions of one-value rows from a generator that refills one row', () => {
  const { peak, ...rows } = run('many-rows');
  expect(rows).toEqual({ rows: [5e6, 3e7], wrong: 0 });
  expect(peak).toBeLessThan(450);
});
