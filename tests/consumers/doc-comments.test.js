// What an editor shows: every name that a user can reach has a doc comment in the published declarations.
import { join, relative } from 'node:path';
import ts from 'typescript';
import { repository } from '../support/project.js';

const dist = join(repository, 'dist', 'esm');
const entries = ['index', 'utils', 'node', 'parallel'];
const pathOf = (entry) => join(dist, `${entry}.d.ts`);
const program = ts.createProgram(entries.map(pathOf), {
  module: ts.ModuleKind.NodeNext,
  lib: ['lib.es2022.d.ts'],
  types: [],
});
const checker = program.getTypeChecker();

const isOurs = ({ declarations = [] }) =>
  declarations.some((node) => !relative(dist, node.getSourceFile().fileName).startsWith('..'));
const isDocumented = (item) => item.getDocumentationComment(checker).length > 0;

/** The symbol is documented, and so is each of its overloads. */
function isFullyDocumented(symbol) {
  const overloads = symbol.declarations.filter(
    (node) => ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isMethodSignature(node),
  );
  return isDocumented(symbol) && overloads.every((node) => isDocumented(checker.getSignatureFromDeclaration(node)));
}

/** The members of a class or interface, inherited and static ones too. The keys of `TypedArrays` are just the dtypes. */
function membersOf(symbol) {
  if (!(symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) || symbol.name === 'TypedArrays') return [];
  const types = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
  return types.flatMap((type) => type.getProperties()).filter(isOurs);
}

/** `[name, symbol]` for each export of an entry point, and for each of their members. */
function publicNames(entry) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(pathOf(entry)));
  return checker.getExportsOfModule(module).flatMap((alias) => {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    return [[alias.name, symbol], ...membersOf(symbol).map((member) => [`${alias.name}.${member.name}`, member])];
  });
}

describe.each(entries)('in the entry point %s', (entry) => {
  const names = publicNames(entry);

  test('every export and public member has a doc comment', () => {
    expect(names.filter(([, symbol]) => !isFullyDocumented(symbol)).map(([name]) => name)).toEqual([]);
  });

  test('the declared values are those that the module exports', async () => {
    const declared = names.filter(([name, { flags }]) => !name.includes('.') && flags & ts.SymbolFlags.Value);
    const exported = await import(entry === 'index' ? 'ndwindow' : `ndwindow/${entry}`);
    expect(declared.map(([name]) => name).sort()).toEqual(Object.keys(exported).sort());
  });
});
