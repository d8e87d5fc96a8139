// Builds one CommonJS file per package. Few files keep a cold start short, and since no package
// is inlined into another, every entry sees the same classes.
const { existsSync } = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');

const layers = require('./layers');

const root = path.join(__dirname, '..');

const siblingsStayExternal = (name) => ({
  name: 'siblings',
  setup(build) {
    build.onResolve({ filter: /^@holdfast\// }, (request) => ({
      path: `./${path.basename(request.path)}.js`,
      external: true,
    }));
    build.onResolve({ filter: /^\.\/index$/ }, (request) =>
      path.basename(request.importer) === 'entry.ts'
        ? { path: `./${name}.js`, external: true }
        : undefined,
    );
  },
});

function bundle(name) {
  const source = (file) => path.join(root, 'packages', name, 'src', file);
  const entryPoints = { [name]: source('index.ts') };
  if (existsSync(source('entry.ts'))) entryPoints[`${name}.entry`] = source('entry.ts');
  return esbuild.build({
    entryPoints,
    absWorkingDir: root,
    outdir: 'dist',
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node20',
    // `await import()` becomes `require`, so that it loads the same copy of an SDK as `require` does.
    supported: { 'dynamic-import': false },
    tsconfig: 'tsconfig.base.json',
    plugins: [siblingsStayExternal(name)],
  });
}

Promise.allSettled(layers.map(bundle)).then((results) => {
  if (results.some(({ status }) => status === 'rejected')) process.exitCode = 1;
});
