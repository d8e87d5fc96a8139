import path from 'node:path';

import ts from 'typescript';

import { exports as exported } from '../../package.json';

const entries = Object.entries(exported)
  .filter(([, target]) => target.types)
  .map(([subpath, { types }]) => [
    path.posix.join('holdfast', subpath),
    path.join(__dirname, '../..', types),
  ]);
const program = ts.createProgram(
  entries.map(([, file]) => file),
  { module: ts.ModuleKind.Node16, types: [] },
);
const checker = program.getTypeChecker();

function exportsOf(file) {
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .map((symbol) => ({
      name: symbol.name,
      target: symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    }));
}

// An option of the type `never` is there only so that the compiler refuses it.
const isForbidden = (member) =>
  member.flags & ts.SymbolFlags.Optional &&
  checker.getTypeOfSymbol(member).flags & (ts.TypeFlags.Never | ts.TypeFlags.Undefined);

function outline({ name, target }) {
  if (target.flags & ts.SymbolFlags.Function) return `function ${name}`;
  const members = checker.getDeclaredTypeOfSymbol(target);
  const isObject = members.flags & (ts.TypeFlags.Object | ts.TypeFlags.UnionOrIntersection);
  const names = (isObject ? members.getProperties() : [])
    .filter(
      ({ declarations: [first] = [] }) =>
        first &&
        !(ts.getCombinedModifierFlags(first) & ts.ModifierFlags.NonPublicAccessibilityModifier),
    )
    .filter(
      ({ declarations: [first] }) => !program.isSourceFileDefaultLibrary(first.getSourceFile()),
    )
    .filter((member) => !isForbidden(member))
    .map((member) => member.name);
  return `${target.flags & ts.SymbolFlags.Value ? 'value' : 'type'} ${name}${names.length > 0 ? `: ${names.sort().join(' ')}` : ''}`;
}

describe.each(entries)('%s', (_entry, file) => {
  // A change here is a change for users: note it in the changelog, then run jest with -u.
  test('has the recorded exports and members', () => {
    expect(exportsOf(file).map(outline).sort()).toMatchSnapshot();
  });

  test('documents every export', () => {
    const undocumented = exportsOf(file).filter(
      ({ target }) => target.getDocumentationComment(checker).length === 0,
    );
    expect(undocumented.map(({ name }) => name)).toEqual([]);
  });
});
