import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

test('the library works after stack overflows within its calls', () => {
  const program = fileURLToPath(new URL('overflow-program.mjs', import.meta.url));
  expect(JSON.parse(execFileSync(process.execPath, [program]))).toEqual({
    overflows: 60,
    range: [0, 1, 2],
    median: 294,
  });
});
