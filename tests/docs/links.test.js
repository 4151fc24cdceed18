import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { anchorOf, nodesOf, pages, root } from './pages.js';

function linksOf(path) {
  return nodesOf(pages.get(path), 'link', 'image', 'definition')
    .filter(({ url }) => !/^[a-z]+:/.test(url))
    .map(({ url }) => {
      const [file, anchor] = decodeURI(url).split('#');
      return { url, anchor, target: file === '' ? path : join(dirname(path), file) };
    });
}

function resolves({ target, anchor }) {
  if (anchor === undefined || !pages.has(target)) return existsSync(join(root, target));
  return nodesOf(pages.get(target), 'heading').map(anchorOf).includes(anchor);
}

test.each([...pages.keys()])('every relative link of %s leads to a file, and to a heading if it names one', (path) => {
  const broken = linksOf(path).filter((link) => !resolves(link));
  expect(broken.map(({ url }) => url)).toEqual([]);
});

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ target }) => target)];
  expect([...pages.keys()].filter((path) => !linked.includes(path))).toEqual([]);
});
