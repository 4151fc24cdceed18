// Lets a user's bundler drop each definition that is not used.
//
// Bundlers keep any top-level expression that might have an effect, such as a spread, a call or a computed key, along
// with all that it names: one such class would bring the core into every bundle. None of ours has an effect, which is
// also what `sideEffects` promises, so each is wrapped in a call that is marked as pure.
import { parseAst } from 'rolldown/parseAst';

const PLAINLY_PURE = ['Literal', 'Identifier', 'ArrowFunctionExpression', 'FunctionExpression'];

/** `code` with the value of each top-level variable marked. Any other statement that runs is an error. */
export function markedPure(code) {
  let [marked, end] = ['', 0];
  for (const statement of parseAst(code).body) {
    if (!/^(Import|Export|Function|Variable)\w*Declaration$/.test(statement.type))
      throw new Error(`this would be in every bundle: ${code.slice(statement.start, statement.end).slice(0, 100)}`);
    for (const { id, init } of statement.declarations ?? []) {
      if (init === null || PLAINLY_PURE.includes(init.type)) continue;
      const source = code.slice(init.start, init.end);
      // Within the call, a class would no longer take the name of its variable.
      const named = init.type === 'ClassExpression' && !init.id ? source.replace('class', `class ${id.name}`) : source;
      marked += `${code.slice(end, init.start)}/*@__PURE__*/(()=>(${named}))()`;
      end = init.end;
    }
  }
  return marked + code.slice(end);
}

/** A rolldown plugin. It runs after the minifier, which would undo its work. */
export const pureDefinitions = {
  name: 'pure-definitions',
  generateBundle({ format }, files) {
    for (const file of Object.values(files)) {
      // A Worker's script is there for its effect.
      if (format === 'es' && !file.fileName.startsWith('worker')) file.code = markedPure(file.code);
    }
  },
};
