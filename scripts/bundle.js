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
const packagesInside = resolving(/^@holdfast\//, (request) => ({
  path: sourceOf(path.basename(request.path)),
}));

/** What other built files take from the root entry: its packages, then single files of their source. */
const inside = belowRootEntry.map((name) => sourceOf(name));
const takenFromInside = (file) => builtFile(`inside-${inside.indexOf(file)}`);

const siblings = resolving(/^@holdfast\//, (request) => {
  const name = path.basename(request.path);
  return belowRootEntry.includes(name) ? takenFromInside(sourceOf(name)) : builtFile(name);
});

function sourceFileOf({ resolveDir, path: target }) {
  const base = path.resolve(resolveDir, target);
  return [`${base}.ts`, path.join(base, 'index.ts')].find(existsSync);
}

// Finding and reading files is most of a cold start, so the root entry is one file with all that it
// imports. What is inside it is reached through a hidden property. What it loads with `require`, at
// first use, is left out and put in `deferred`.
function bundleRootEntry({ deferred = {}, ...options } = {}) {
  const contents = [
    `export * from '@holdfast/${ROOT_ENTRY}';`,
    ...inside.map((file, index) => `import * as inside${index} from ${JSON.stringify(file)};`),
    `Object.defineProperty(EXPORTS, ${INSIDE}, { value: [${inside.map((_, index) => `inside${index}`)}] });`,
  ].join('\n');
  const leaveOutDeferred = resolving(/^\./, (request) => {
    if (request.kind !== 'require-call') return undefined;
    const name = path.basename(request.path);
    deferred[name] = sourceFileOf(request);
    return builtFile(name);
  });
  return esbuild.build({
    ...shared,
    ...options,
    stdin: { contents, resolveDir: root },
    outfile: `dist/${ROOT_ENTRY}.js`,
    define: { EXPORTS: 'module.exports' },
    plugins: [packagesInside, leaveOutDeferred],
  });
}

/** Builds files that take what the root entry holds from inside it. */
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
      const [, index] = /^\.\/inside-(\d+)\.js$/.exec(request.replaceAll('\\\n', '')) ?? [];
      return index ? `require("./${ROOT_ENTRY}.js")[${INSIDE}][${index}]` : call;
    });
    await writeFile(file.path, text);
  }
}

// The root entry is written last, when it is known what the deferred files need from it.
async function bundleRootEntryAndDeferred() {
  const deferred = {};
  const { metafile } = await bundleRootEntry({ deferred, metafile: true, write: false });
  const inRootEntry = Object.keys(metafile.inputs).map((file) => path.resolve(root, file));
  const shareWithRootEntry = resolving(/^\./, (request) => {
    const file = sourceFileOf(request);
    if (!inRootEntry.includes(file)) return undefined;
    if (!inside.includes(file)) inside.push(file);
    return takenFromInside(file);
  });
  await buildOnRootEntry({ entryPoints: deferred, plugins: [siblings, shareWithRootEntry] });
  await bundleRootEntry();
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
  bundleRootEntryAndDeferred(),
  bundleConsolePage(),
  ...aboveRootEntry.map(bundlePackage),
];
Promise.allSettled(builds).then((results) => {
  if (results.some(({ status }) => status === 'rejected')) process.exitCode = 1;
});
