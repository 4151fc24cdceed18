import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pages, root } from './pages.js';

test('the README and docs/ stay under 40,000 words, counted as wc does', () => {
  const manual = [...pages.keys()].filter((path) => path !== 'CHANGELOG.md');
  const words = manual.flatMap((path) => readFileSync(join(root, path), 'utf8').match(/\S+/g));
  expect(words.length).toBeLessThan(40_000);
});
