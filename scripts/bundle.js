// Builds the CommonJS files. No package is built into two of them, so every entry sees the same classes.
const { existsSync, mkdirSync, readFileSync } = require('node:fs');
const { writeFile } = require('node:fs/promises');
const path = require('node:path');
const esbuild = require('esbuild');

const layers = require('./layers');

const root = path.join(__dirname, '..');
const sourceOf = (name, file = 'index.ts') => path.join(root, 'packages', name, 'src', file);

const ROOT_ENTRY = 'policies';
const INSIDE = "Symbol.for('holdfast.packages')";
const belowRootEntry = layers.slice(0, layers.indexOf(ROOT_ENTRY));
const aboveRootEntry = layers.slice(layers.indexOf(ROOT_ENTRY) + 1);

const shared = {
  absWorkingDir: root,
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  // `await import()` becomes `require`, so that it loads the same copy of an SDK as `require` does.
  supported: { 'dynamic-import': false },
  tsconfig: 'tsconfig.base.json',
  // Less to parse at a cold start. Names stay, so stack traces can still be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 120,
};

const resolving = (filter, resolve) => ({
  name: String(filter),
  setup: (build) => build.onResolve({ filter }, resolve),
});

const builtFile = (name) => ({ path: `./${name}.js`, external: true });
const siblings = resolving(/^@holdfast\//, (request) => builtFile(path.basename(request.path)));

// Finding and reading files is most of a cold start, so the root entry is one file with all that it
// needs. The packages inside it are reached through a hidden property.
async function bundleRootEntry() {
  const contents = [
    `export * from '@holdfast/${ROOT_ENTRY}';`,
    ...belowRootEntry.map((name, index) => `import * as package${index} from '@holdfast/${name}';`),
    `Object.defineProperty(EXPORTS, ${INSIDE}, { value: [${belowRootEntry.map((_, index) => `package${index}`)}] });`,
  ].join('\n');
  await esbuild.build({
    ...shared,
    stdin: { contents, resolveDir: root },
    outfile: `dist/${ROOT_ENTRY}.js`,
    define: { EXPORTS: 'module.exports' },
    plugins: [
      resolving(/^@holdfast\//, (request) => ({ path: sourceOf(path.basename(request.path)) })),
      resolving(/^\.\/families$/, () => builtFile('error-families')),
    ],
  });
}

/** Builds files that take the root entry's packages from inside it. */
async function buildOnRootEntry(options) {
  const { outputFiles } = await esbuild.build({
    ...shared,
    ...options,
    outdir: 'dist',
    write: false,
  });
  for (const file of outputFiles) {
    const text = file.text.replace(/require\(\s*"([^"]+)"\s*\)/g, (call, request) => {
      // The line limit may have broken the string.
      const index = belowRootEntry.indexOf(path.basename(request.replaceAll('\\\n', ''), '.js'));
      return index < 0 ? call : `require("./${ROOT_ENTRY}.js")[${INSIDE}][${index}]`;
    });
    await writeFile(file.path, text);
  }
}

// The classifier's tables are loaded at the first failure. They hold no class and no state.
function bundleErrorFamilies() {
  const entryPoints = { 'error-families': sourceOf('classification', 'families/index.ts') };
  return buildOnRootEntry({ entryPoints, plugins: [siblings] });
}

function bundlePackage(name) {
  const entry = sourceOf(name, 'entry.ts');
  return buildOnRootEntry({
    entryPoints: { [name]: sourceOf(name), ...(existsSync(entry) && { [`${name}.entry`]: entry }) },
    plugins: [
      siblings,
      resolving(/^\.\/index$/, ({ importer }) =>
        importer === entry ? builtFile(name) : undefined,
      ),
    ],
  });
}

// The console's page holds its libraries, so none of them is a dependency of holdfast.
function bundleConsolePage() {
  const page = path.join(root, 'packages', 'console', 'page');
  return esbuild.build({
    absWorkingDir: page,
    entryPoints: ['main.tsx', 'index.html', 'icon.svg'],
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: path.join(root, 'dist', 'console-page'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    banner: { js: licencesOf('preact', 'uplot') },
  });
}

function licencesOf(...libraries) {
  const read = (name) => readFileSync(path.join(root, 'node_modules', name, 'LICENSE'), 'utf8');
  return libraries.map((name) => `/*! ${name}\n${read(name)}*/`).join('\n');
}

mkdirSync(path.join(root, 'dist'), { recursive: true });
// esbuild has printed what failed.
const builds = [
  bundleRootEntry(),
  bundleErrorFamilies(),
  bundleConsolePage(),
  ...aboveRootEntry.map(bundlePackage),
];
Promise.allSettled(builds).then((results) => {
  if (results.some(({ status }) => status === 'rejected')) process.exitCode = 1;
});
