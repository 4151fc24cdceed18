import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { nodesOf, pages, root } from './pages.js';

/** The values and types that an entry point exports, itself or through the `public.ts` of a folder. */
function exportsOf(entry) {
  const text = readFileSync(join(root, 'bindings', 'js', entry), 'utf8');
  return ts
    .createSourceFile(entry, text, ts.ScriptTarget.Latest)
    .statements.filter(ts.isExportDeclaration)
    .flatMap(
      ({ exportClause, moduleSpecifier }) =>
        exportClause?.elements.map(({ name }) => name.text) ?? exportsOf(moduleSpecifier.text.replace(/js$/, 'ts')),
    );
}

const documented = new Set(
  [...pages.values()].flatMap((tree) => nodesOf(tree, 'inlineCode')).flatMap(({ value }) => value.split(/\W+/)),
);

test.each(['index.ts', 'node.ts', 'utils.ts', 'parallel.ts'])('the manual names every export of %s', (entry) => {
  const names = exportsOf(entry);
  expect(names).not.toEqual([]);
  expect(names.filter((name) => !documented.has(name))).toEqual([]);
});
