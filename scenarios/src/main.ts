import { availableParallelism } from 'node:os';
import path from 'node:path';

import { Command, InvalidArgumentError, Option } from 'commander';

import { casesOf, comparedWithPlain, Judge, type Case, type Result } from './cases';
import { mixture } from './mixtures';
import { PATHS, POLICIES, type Figures, type Path, type PolicyName } from './scenario';
import { table } from './table';
import { figureText } from './verdict';

interface Options {
  path?: Path[];
  on?: Path;
  policy?: PolicyName[];
  mixtures?: number;
  seed: number;
  product: string;
  jobs: number;
  trace?: boolean;
}

const ALWAYS_SHOWN = ['orders', 'dead', 'cleared', 'medianWait', 'failedCalls', 'copies'];

function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number, from 1.');
}

function select(names: string[], options: Options): Case[] {
  const { on, mixtures, seed } = options;
  const cases = mixtures
    ? Array.from({ length: mixtures }, (_, index) => mixture(seed + index, on)).flatMap((one) =>
        comparedWithPlain(casesOf(one)),
      )
    : table.flatMap((one) => casesOf(on ? { ...one, paths: [on] } : one));
  return cases.filter(
    ({ scenario, path, policy }) =>
      (names.length === 0 || names.some((name) => scenario.name.includes(name))) &&
      (options.path?.includes(path) ?? true) &&
      (options.policy?.includes(policy) ?? true),
  );
}

function describe({ figures, limits, breaches }: Result): string {
  const shown = (Object.entries(figures) as [keyof Figures, number][])
    .filter(([name]) => ALWAYS_SHOWN.includes(name) || limits[name])
    .map(([name, value]) => `${name}=${figureText(value)}`);
  return [...shown, ...breaches.map((breach) => `[${breach}]`)].join(' ');
}

async function main(names: string[], options: Options): Promise<void> {
  const cases = select(names, options);
  if (cases.length === 0) command.error('No scenario matches.');
  const { seed, product, trace } = options;
  const judge = new Judge({ seed, product, trace });
  const waiting = [...cases];
  let passed = 0;

  async function work(): Promise<void> {
    for (let one; (one = waiting.shift());) {
      const startedAt = performance.now();
      const [hasPassed, text] = await judge.judge(one).then(
        (result) => [result.breaches.length === 0, describe(result)] as const,
        (error: Error) => [false, error.message] as const,
      );
      const seconds = `${((performance.now() - startedAt) / 1_000).toFixed(1)}s`.padStart(6);
      const title = [one.scenario.name.padEnd(16), one.path.padEnd(22), one.policy.padEnd(8)];
      console.log(hasPassed ? 'pass' : 'FAIL', ...title, seconds, text);
      if (hasPassed) passed++;
      else if (options.mixtures) console.log(`     ${JSON.stringify(one.scenario)}`);
    }
  }
  await Promise.all(Array.from({ length: trace ? 1 : options.jobs }, work));
  console.log(`${passed} of ${cases.length} passed in ${Math.round(process.uptime())} s.`);
  if (passed < cases.length) process.exitCode = 1;
}

const command = new Command('npm run outages --')
  .description('Plays outages under virtual time, and checks the figures. Times are minutes.')
  .argument('[names...]', 'only scenarios whose name contains one of these')
  .addOption(new Option('--path <paths...>', 'only these paths').choices(PATHS))
  .addOption(new Option('--on <path>', 'play on this path, listed or not').choices(PATHS))
  .addOption(new Option('--policy <policies...>', 'only these policies').choices(POLICIES))
  .option('--mixtures <count>', 'play random mixtures instead of the table', wholeNumber)
  .option('--seed <number>', 'of orders, failures and jitter; the first mixture', wholeNumber, 1)
  .option('--product <folder>', 'a built checkout', path.join(__dirname, '..', '..'))
  .option('--jobs <count>', 'plays at once', wholeNumber, availableParallelism())
  .option('--trace', "print the app's log and the API's calls")
  .action(main);
void command.parseAsync();
