// Emits the type declarations, with imports between packages rewritten as relative paths.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const outDir = path.join(root, 'dist', 'types');

fs.rmSync(outDir, { recursive: true, force: true });
const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck'];
execFileSync(
  process.execPath,
  [require.resolve('typescript/lib/tsc.js'), '-p', root, '--outDir', outDir, ...flags],
  {
    stdio: 'inherit',
  },
);

for (const name of fs.readdirSync(outDir, { recursive: true })) {
  if (!name.endsWith('.d.ts')) continue;
  const file = path.join(outDir, name);
  const toTop = path.relative(path.dirname(file), outDir).replaceAll(path.sep, '/');
  const text = fs.readFileSync(file, 'utf8');
  fs.writeFileSync(file, text.replace(/(['"])@holdfast\/([\w-]+)\1/g, `'${toTop}/$2/src/index'`));
}
