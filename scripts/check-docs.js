// Type-checks every ```ts block of the manual against the built package, and follows every link to a file.
const fs = require('node:fs');
const path = require('node:path');
const ts = require('typescript');

const root = path.join(__dirname, '..');
const pages = [
  'README.md',
  'CHANGELOG.md',
  ...fs.readdirSync(path.join(root, 'docs')).map((name) => `docs/${name}`),
];
// Inside examples, where `holdfast` resolves as it does for a user.
const scratch = path.join(root, 'examples', 'dist', 'docs');

const read = (page) => fs.readFileSync(path.join(root, page), 'utf8');

function writeSnippets(page) {
  const text = read(page);
  return [...text.matchAll(/^```ts\n([^]*?)^```/gm)].map(({ 1: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    const file = path.join(scratch, `${path.basename(page)}-${line}.mts`);
    fs.writeFileSync(file, code);
    return file;
  });
}

function typeErrors() {
  fs.rmSync(scratch, { recursive: true, force: true });
  fs.mkdirSync(scratch, { recursive: true });
  const { compilerOptions } = require('../tsconfig.base.json');
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, noEmit: true }, root);
  const program = ts.createProgram(pages.flatMap(writeSnippets), options);
  return ts
    .getPreEmitDiagnostics(program)
    .map((error) => ts.formatDiagnostic(error, ts.createCompilerHost(options)));
}

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function* deadLinks(page) {
  for (const [, file, anchor] of read(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)) {
    const target = file ? path.join(path.dirname(page), file) : page;
    const isThere =
      fs.existsSync(path.join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
    if (!isThere) yield `${page}: the link to ${file}#${anchor} leads nowhere`;
  }
}

const problems = [...typeErrors(), ...pages.flatMap((page) => [...deadLinks(page)])];
console.log(problems.join('\n') || "The manual's code compiles, and its links hold.");
process.exitCode = problems.length === 0 ? 0 : 1;
