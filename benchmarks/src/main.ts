// Runs the suites named on the command line, or all of them. A suite is a folder with an index.
import { existsSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';

import { table, type Row } from './harness/report';

async function main(named: string[]): Promise<void> {
  const suites = readdirSync(__dirname).filter((name) =>
    existsSync(path.join(__dirname, name, 'index.js')),
  );
  const unknown = named.find((name) => !suites.includes(name));
  if (unknown)
    throw new Error(`There is no suite "${unknown}". The suites are ${suites.join(', ')}.`);

  console.log(`Node ${process.version}, ${cpus().length} ${process.arch} cores`);
  for (const name of named.length > 0 ? named : suites) {
    const suite = (await import(`./${name}/index.js`)) as { run(): Promise<Row[]> };
    console.log(`\n## ${name}\n\n${table(await suite.run())}`);
  }
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
