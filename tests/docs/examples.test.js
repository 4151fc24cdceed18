// Every `js` block of the manual is a whole module, and the `text` block right after it is what it prints. A block
// marked `js skip` cannot run in Node, and only its syntax is checked.
import { examplesOf, pages } from './pages.js';
import { runExample } from './run-example.js';

for (const [path, tree] of pages) {
  for (const { code, output } of examplesOf(tree)) {
    const place = `${path}:${code.position.start.line}`;
    if (code.meta === 'skip') {
      test(`the example at ${place} is valid JavaScript`, () => {
        expect(runExample(code.value, ['--check']).failure).toBeUndefined();
      });
    } else {
      test(`the example at ${place} prints what the page shows`, () => {
        const { failure, printed } = runExample(code.value);
        expect(failure).toBeUndefined();
        expect(printed).toBe(output?.value ?? '');
      });
    }
  }
}
