import type { RehearsalOptions } from '@holdfast/rehearsal';
import { type Command } from 'commander';

import {
  examples,
  parseDuration,
  parseRate,
  print,
  printJson,
  showStatus,
  wholeNumber,
} from '../shared';
import { rehearsalText } from './rehearsal-text';
import { addRetryFlags, retryOptionsOf, type RetryFlags } from './retry-flags';
import { addTroubleFlags, troubleOptionsOf, type TroubleFlags } from './trouble-flags';

interface Flags extends RetryFlags, TroubleFlags {
  instances?: number;
  concurrency?: number;
  rate?: number;
  outage?: number;
  capacity?: number;
  latency?: number;
  lifetime?: number;
  seed?: number;
  maxPark?: number;
  callAttempts?: number;
  timeout?: number;
  failureThreshold?: number;
  openFor?: number;
  breaker: boolean;
  store: boolean;
  pause?: boolean;
  baselines: boolean;
  json?: boolean;
}

function optionsOf(flags: Flags): RehearsalOptions {
  const { instances, concurrency, seed, failureThreshold, baselines } = flags;
  return {
    ...troubleOptionsOf(flags),
    instances,
    concurrency,
    ratePerSecond: flags.rate,
    outageMs: flags.outage,
    capacityPerSecond: flags.capacity,
    latencyMs: flags.latency,
    lifetimeMs: flags.lifetime,
    seed,
    retry: { ...retryOptionsOf(flags), maxParkMs: flags.maxPark },
    callRetry: { maxAttempts: flags.callAttempts },
    breaker: flags.breaker && { failureThreshold, openMs: flags.openFor },
    timeoutMs: flags.timeout,
    sharedStore: flags.store,
    pauseWhileOpen: flags.pause,
    baselines,
  };
}

async function runRehearsal(flags: Flags): Promise<void> {
  const { rehearse } = await import('@holdfast/rehearsal');
  showStatus('Simulating the outage. A long one can take a minute; --no-baselines is quicker.');
  const rehearsal = await rehearse(optionsOf(flags));
  showStatus('');
  if (flags.json) printJson(rehearsal);
  else print(rehearsalText(rehearsal));
}

export function addRehearseCommand(holdfast: Command): void {
  const command = holdfast
    .command('rehearse')
    .summary('simulate an outage against your policy')
    .description(
      'Simulates an outage on a virtual clock, through the real retry, breaker, parking and pacing code, and compares your policy with three common ones. It connects to nothing.',
    )
    .option('--no-baselines', 'simulate only your policy')
    .option('--seed <number>', 'another run of the same outage (default: 1)', wholeNumber(0))
    .option('--json', 'print the figures and timelines as JSON')
    .optionsGroup('The outage:')
    .option('--instances <count>', 'instances of your app (default: 50)', wholeNumber(1))
    .option('--concurrency <count>', 'handlers on each (default: 16)', wholeNumber(1))
    .option('--rate <rate>', 'messages that arrive (default: 500/min)', parseRate)
    .option('--outage <time>', 'how long the outage lasts (default: 40m)', parseDuration)
    .option('--capacity <rate>', 'calls the API serves when healthy (default: 100/s)', parseRate)
    .option('--latency <time>', 'how long a call takes (default: 100ms)', parseDuration)
    .option('--lifetime <time>', "a message's time to live (default: none)", parseDuration);
  addTroubleFlags(command);
  addRetryFlags(command)
    .option('--max-park <time>', 'the longest parking (default: 6m)', parseDuration)
    .option('--call-attempts <count>', 'tries within one run (default: 3)', wholeNumber(1))
    .option('--timeout <time>', 'the limit on each try (default: none)', parseDuration)
    .optionsGroup('Your breaker:')
    .option('--failure-threshold <count>', 'failures that open it (default: 5)', wholeNumber(1))
    .option('--open-for <time>', 'the wait for a probe (default: 30s)', parseDuration)
    .option('--pause', 'workers pause while it is open')
    .option('--no-store', 'each instance has its own circuit')
    .option('--no-breaker', 'use no breaker')
    .addHelpText(
      'after',
      examples(
        ['The reference outage, on the defaults', 'rehearse'],
        ['Your own traffic', 'rehearse --instances 4 --rate 30/min --outage 3h --lifetime 2h'],
        ['Workers that pause instead of parking', 'rehearse --pause'],
        ['An API that hangs', 'rehearse --trouble hanging --timeout 5s'],
        ['A quota', 'rehearse --trouble throttling --quota 5/s --retry-after 1s'],
        ['Bad messages among good ones', 'rehearse --trouble none --bad 1% --bad-kind poison'],
      ),
    )
    .action(runRehearsal);
}
