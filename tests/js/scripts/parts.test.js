import { declaredParts, divide } from '../../../scripts/lib/parts.mjs';
import { markedPure } from '../../../scripts/lib/pure-definitions.mjs';

const part = (name, ...needs) => ({ name, needs: new Set(['base', name, ...needs]) });

test('code goes to the last part that all its users need, so none of them can lack it', () => {
  const parts = [part('base'), part('text'), part('statistic'), part('ewm', 'statistic'), part('rolling', 'statistic')];
  const reached = {
    base: ['copy'],
    text: ['hash'],
    statistic: [],
    ewm: ['copy', 'read', 'decay'],
    rolling: ['read', 'hash'],
  };
  const divided = divide(parts, ({ name }) => new Set(reached[name]));
  expect(Object.fromEntries(divided)).toEqual({
    base: ['copy', 'hash'],
    text: [],
    statistic: ['read'],
    ewm: ['decay'],
    rolling: [],
  });
});

test('a part needs what its header includes, at any depth, and comes after all that', () => {
  const parts = declaredParts();
  const names = parts.map(({ name }) => name);
  expect([...parts[names.indexOf('rolling')].needs]).toEqual(expect.arrayContaining(['base', 'ranged', 'statistic']));
  parts.forEach(({ needs }, i) => expect(names.slice(0, i + 1)).toEqual(expect.arrayContaining([...needs])));
});

test('a definition is marked as pure, and a class keeps its name', () => {
  expect(markedPure('var a=1,b=[...c],Table=class{};')).toBe(
    'var a=1,b=/*@__PURE__*/(()=>([...c]))(),Table=/*@__PURE__*/(()=>(class Table{}))();',
  );
});

test('the build refuses a statement that would run in every bundle', () => {
  expect(() => markedPure('var a=new Map;a.set(1,2);')).toThrow('this would be in every bundle: a.set(1,2);');
});
