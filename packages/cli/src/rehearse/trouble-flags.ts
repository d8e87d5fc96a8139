import type { RehearsalOptions } from '@holdfast/rehearsal';
import { InvalidArgumentError, Option, type Command } from 'commander';

import { parseDuration, parseRate } from '../shared';

/** The flags that say what goes wrong. */
export interface TroubleFlags extends Pick<RehearsalOptions, 'trouble' | 'flapping' | 'badKind'> {
  failing?: number;
  quota?: number;
  retryAfter?: number;
  bad?: number;
}

/** A bare number is refused, since 1 could mean 100% or 1%. */
function parseShare(text: string): number {
  const percent = Number(/^(\d+(?:\.\d+)?)%$/.exec(text.trim())?.[1]);
  if (percent <= 100) return percent / 100;
  throw new InvalidArgumentError('Give a share from 0% to 100%, such as 30%.');
}

function parseFlapping(text: string): TroubleFlags['flapping'] {
  const [down, every, ...more] = text.split('/');
  if (!down || !every || more.length > 0)
    throw new InvalidArgumentError('Give the time down and how often it repeats, such as 90s/2m.');
  return { downMs: parseDuration(down), everyMs: parseDuration(every) };
}

export function addTroubleFlags(command: Command): Command {
  const troubles = ['down', 'hanging', 'throttling', 'not-found', 'bad-deploy', 'none'];
  return command
    .optionsGroup('What goes wrong:')
    .addOption(new Option('--trouble <kind>', 'how calls fail (default: down)').choices(troubles))
    .option('--failing <share>', 'only this share of calls, such as 80%', parseShare)
    .option('--flapping <down/every>', 'only part of the time, such as 90s/2m', parseFlapping)
    .option('--quota <rate>', 'only the calls above this rate', parseRate)
    .option('--retry-after <time>', 'the wait that a 429 or 503 asks for', parseDuration)
    .option('--bad <share>', 'messages that can never succeed, such as 1%', parseShare)
    .addOption(
      new Option('--bad-kind <kind>', 'a 400 (the default) or a 500').choices([
        'invalid',
        'poison',
      ]),
    );
}

export function troubleOptionsOf(flags: TroubleFlags): RehearsalOptions {
  return {
    trouble: flags.trouble,
    failingShare: flags.failing,
    flapping: flags.flapping,
    quotaPerSecond: flags.quota,
    retryAfterMs: flags.retryAfter,
    badShare: flags.bad,
    badKind: flags.badKind,
  };
}
