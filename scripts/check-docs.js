// Checks the manual: its code, its links and its index. With --write, it first copies each example
// file into the code block that shows it.
const fs = require('node:fs');
const path = require('node:path');
const ts = require('typescript');

const { files: packedFolders } = require('../package.json');

const root = path.join(__dirname, '..');
const index = 'docs/README.md';
const manual = fs
  .readdirSync(path.join(root, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => path.posix.join('docs', ...name.split(path.sep)));
const pages = ['README.md', 'CHANGELOG.md', ...manual];
// npm packs the last three whatever package.json says.
const packed = [...packedFolders, 'README.md', 'LICENSE', 'package.json'];
// Inside examples, where `holdfast` resolves as it does for a user.
const scratch = path.join(root, 'examples', 'dist', 'docs');

// Readers paste the code of these pages, so all of it must come from files that the tests run.
const TUTORIAL = /^docs\/(getting-started\.md|cockatiel\.md|recipes\/)/;
const NOT_CODE = ['sh', 'text'];
// A fenced block. A comment above it, <!-- examples/app.js -->, names the file that it shows.
const BLOCK = /^(?:<!-- (?<file>examples\/\S+) -->\n\n)?```(?<language>\w*)\n(?<code>[^]*?)^```/dgm;

const exists = (file) => fs.existsSync(path.join(root, file));
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
const proseOf = (page) => read(page).replace(BLOCK, '');

function blocksOf(page) {
  const text = read(page);
  return [...text.matchAll(BLOCK)].map(({ groups, indices, index: start }) => ({
    ...groups,
    line: text.slice(0, start).split('\n').length,
    range: indices.groups.code,
  }));
}

function copyExamplesInto(page) {
  let text = read(page);
  for (const { file, range } of blocksOf(page).toReversed()) {
    if (file) text = text.slice(0, range[0]) + read(file) + text.slice(range[1]);
  }
  fs.writeFileSync(path.join(root, page), text);
}

function* exampleProblems(page) {
  for (const { file, language, code, line } of blocksOf(page)) {
    if (file && !exists(file)) yield `${page}:${line}: there is no ${file}`;
    else if (file && code !== read(file))
      yield `${page}:${line}: the code differs from ${file}. Edit that file, and run this check with --write`;
    else if (!file && TUTORIAL.test(page) && !NOT_CODE.includes(language))
      yield `${page}:${line}: put this code in a tested file, and name it above the block: <!-- examples/… -->`;
  }
}

function writeSnippets(page) {
  const snippets = blocksOf(page).filter(({ language }) => language === 'ts');
  return snippets.map(({ code, line }) => {
    const file = path.join(scratch, `${page.replaceAll('/', '-')}-${line}.mts`);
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
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!\w+:)(([^)#]*)#?([^)]*))\)/g)].map(
    ([, link, file, anchor]) => ({
      link,
      anchor,
      target: file ? path.posix.join(path.posix.dirname(page), file) : page,
    }),
  );

function* linkProblems(page) {
  for (const { link, target, anchor } of linksOf(page)) {
    if (!exists(target) || (anchor && !anchorsOf(target).includes(anchor)))
      yield `${page}: the link to ${link} leads nowhere`;
    else if (!packed.includes(target.split('/')[0]))
      yield `${page}: the link to ${link} breaks in the installed package, which has only ${packed.join(', ')}`;
  }
}

function missingFromIndex() {
  const listed = [index, ...linksOf(index).map(({ target }) => target)];
  return manual.filter((page) => !listed.includes(page)).map((page) => `${index}: add ${page}`);
}

if (process.argv.includes('--write')) pages.forEach(copyExamplesInto);

const problems = [
  ...typeErrors(),
  ...pages.flatMap((page) => [...exampleProblems(page), ...linkProblems(page)]),
  ...missingFromIndex(),
];
console.log(
  problems.join('\n') || "The manual's code compiles and matches the examples, and its links hold.",
);
process.exitCode = problems.length === 0 ? 0 : 1;
