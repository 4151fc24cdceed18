// The manual's pages, as Markdown syntax trees.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parsers } from 'prettier/plugins/markdown';

export const root = fileURLToPath(new URL('../..', import.meta.url));

const paths = readdirSync(join(root, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

/** Each page's tree, by its path from the root. */
export const pages = new Map();
for (const path of ['README.md', 'CHANGELOG.md', ...paths.sort()]) {
  pages.set(path, await parsers.markdown.parse(readFileSync(join(root, path), 'utf8'), {}));
}

/** The nodes of these types, at any depth, in reading order. */
export function nodesOf(node, ...types) {
  const below = (node.children ?? []).flatMap((child) => nodesOf(child, ...types));
  return types.includes(node.type) ? [node, ...below] : below;
}

export const textOf = (node) => node.value ?? (node.children ?? []).map(textOf).join('');

/** The anchor that GitHub gives a heading. */
export const anchorOf = (heading) =>
  textOf(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** What stands under the heading with this anchor, up to the next of its level or above. */
export function sectionOf(path, anchor) {
  const { children } = pages.get(path);
  const start = children.findIndex((node) => node.type === 'heading' && anchorOf(node) === anchor);
  if (start === -1) throw new Error(`${path} has no heading #${anchor}`);
  const end = children.findIndex((node, i) => i > start && node.depth <= children[start].depth);
  return { children: children.slice(start, end === -1 ? undefined : end) };
}

/** The `js` blocks at any depth, each with the `text` block that comes right after it, if one does. */
export function examplesOf({ children = [] }) {
  return children.flatMap((node, i) => {
    if (node.type !== 'code' || !['js', 'javascript', 'mjs'].includes(node.lang)) return examplesOf(node);
    return [{ code: node, output: children[i + 1]?.lang === 'text' ? children[i + 1] : undefined }];
  });
}
