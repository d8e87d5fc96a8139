// Checks that imports run one way, between packages and between files, and that each package
// declares exactly the siblings it uses.
const fs = require('node:fs');
const path = require('node:path');
const { preProcessFile } = require('typescript');

const layers = require('./layers');

function importsOf(sourceDir) {
  return fs
    .readdirSync(sourceDir, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .flatMap((name) => {
      const file = path.join(sourceDir, name);
      const { importedFiles } = preProcessFile(fs.readFileSync(file, 'utf8'), true, true);
      return importedFiles.map(({ fileName }) => ({ file, target: fileName }));
    });
}

/** Each chain of imports that leads back to its first file. Type-only imports count. */
function* cyclesIn(imports) {
  const finished = new Set();
  function* visit(file, chain) {
    if (chain.includes(file)) return yield [...chain.slice(chain.indexOf(file)), file];
    if (finished.has(file)) return;
    for (const { target } of imports.filter((one) => one.file === file)) {
      if (!target.startsWith('.')) continue;
      const base = path.resolve(path.dirname(file), target);
      const imported = [`${base}.ts`, `${base}.tsx`, path.join(base, 'index.ts')].find(
        fs.existsSync,
      );
      if (imported) yield* visit(imported, [...chain, file]);
    }
    finished.add(file);
  }
  for (const { file } of imports) yield* visit(file, []);
}

function* problemsIn(packagesDir, name) {
  const sourceDir = path.join(packagesDir, name, 'src');
  const declared = Object.keys(
    require(path.join(packagesDir, name, 'package.json')).dependencies ?? {},
  );
  const allowed = layers
    .slice(0, Math.max(0, layers.indexOf(name)))
    .map((lower) => `@holdfast/${lower}`);
  const imports = importsOf(sourceDir);

  for (const { file, target } of imports) {
    if (target.startsWith('.')) {
      const leavesPackage = !path.resolve(path.dirname(file), target).startsWith(sourceDir);
      if (leavesPackage) yield `${file}: ${target} is outside its package`;
    } else if (/^@?holdfast\b/.test(target)) {
      if (!allowed.includes(target)) yield `${file}: ${target} is not a lower layer than ${name}`;
      else if (!declared.includes(target)) yield `${file}: ${target} is not in its package.json`;
    }
  }
  const pageDir = path.join(packagesDir, name, 'page');
  const pageImports = fs.existsSync(pageDir) ? importsOf(pageDir) : [];
  for (const cycle of cyclesIn([...imports, ...pageImports])) {
    const files = cycle.map((file) => path.relative(sourceDir, file));
    yield `${name} has an import cycle: ${files.join(' -> ')}`;
  }
  for (const sibling of declared) {
    if (!imports.some(({ target }) => target === sibling))
      yield `${name} declares ${sibling} but never imports it`;
  }
}

const packagesDir = path.resolve(process.argv[2] ?? path.join(__dirname, '..', 'packages'));
const problems = fs.readdirSync(packagesDir).flatMap((name) => [...problemsIn(packagesDir, name)]);
console.log(problems.join('\n') || 'Imports run one way.');
process.exitCode = problems.length === 0 ? 0 : 1;
