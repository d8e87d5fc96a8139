import { existsSync } from 'node:fs';

import { readJsonFile } from '@holdfast/functions';
import type { ConfigurationReport } from '@holdfast/rehearsal';
import { Option, type Command } from 'commander';

import { addRetryFlags, retryOptionsOf, type RetryFlags } from '../rehearse/retry-flags';
import {
  CommandError,
  counted,
  examples,
  EXIT,
  loadSettings,
  parseDuration,
  print,
  printJson,
  proxyOption,
  serviceBusConnection,
  serviceBusOption,
  transportOption,
  settingsOption,
  sourceIn,
  tell,
  type ConnectionFlags,
  type SourceFlags,
} from '../shared';
import { checkListed } from './namespace';
import { reportText } from './report-text';

interface Flags extends ConnectionFlags, SourceFlags, RetryFlags {
  sessions?: boolean;
  batches?: boolean;
  alwaysOn?: boolean;
  handlerTime?: number;
  hostJson?: string;
  json?: boolean;
}

const DEFAULT_HOST_JSON = 'host.json';

function hostJsonIn({ hostJson }: Flags): object | undefined {
  if (hostJson === undefined && !existsSync(DEFAULT_HOST_JSON)) return undefined;
  return readJsonFile(hostJson ?? DEFAULT_HOST_JSON);
}

async function check(flags: Flags): Promise<ConfigurationReport> {
  const { findSources } = await import('@holdfast/dlq-archiver');
  const { checkConfiguration } = await import('@holdfast/rehearsal');
  // Loaded even with a connection string, because settings may override host.json.
  loadSettings(flags.settings);
  const isNamed = [flags.queue, flags.topic, flags.subscription, flags.retryQueue].some(
    (name) => name !== undefined,
  );
  const named = isNamed ? sourceIn(flags) : undefined;
  const options = {
    connection: serviceBusConnection(flags),
    retry: retryOptionsOf(flags),
    sessions: flags.sessions,
    cardinality: flags.batches ? 'many' : 'one',
    handlerMs: flags.handlerTime,
    alwaysOn: flags.alwaysOn,
    hostJson: hostJsonIn(flags),
  } as const;
  const sources = await findSources('doctor', named && [named], options);
  if (sources[0]?.isNamed) return checkConfiguration({ ...options, ...named });
  // Nothing is received from an entity that forwards.
  const consumed = sources.filter(({ info }) => !info?.[0]?.forwardTo);
  if (consumed.length === 0)
    throw new CommandError(
      'There is no queue or subscription to receive from, so nothing was checked.',
      EXIT.notFound,
    );
  tell(`Checking ${counted(consumed.length, 'source')}.`);
  return checkListed(consumed, options);
}

async function doctor(flags: Flags): Promise<void> {
  const report = await check(flags);
  if (flags.json) printJson(report);
  else print(reportText(report));
  if (report.findings.some(({ severity }) => severity === 'error'))
    process.exitCode = EXIT.incomplete;
}

export function addDoctorCommand(holdfast: Command): void {
  const command = holdfast
    .command('doctor')
    .summary("find problems in an entity's settings and host.json")
    .description(
      "Finds problems in an entity's settings and host.json, with the fix for each. It sends no message and changes nothing.",
    )
    .option(
      '--source, --queue <name>',
      'a queue, a topic or topic/subscriptions/name (default: the whole namespace)',
    )
    .addOption(
      new Option('--all', 'the whole namespace, as without a name')
        .conflicts(['queue', 'topic'])
        .hideHelp(),
    )
    .option('--topic <name>', 'the topic of the subscription to check')
    .option('--subscription <name>', 'the subscription to check')
    .option('--retry-queue <name>', "the subscription's retry queue")
    .option('--sessions', 'the app sets sessions: true')
    .option('--batches', "the app sets cardinality: 'many'")
    .option('--always-on', 'the Functions app never scales to zero')
    .option('--handler-time <time>', 'the longest that the handler takes', parseDuration)
    .option('--host-json <file>', "the Functions app's host.json (default: ./host.json)")
    .addOption(serviceBusOption())
    .addOption(transportOption())
    .addOption(proxyOption())
    .addOption(settingsOption())
    .option('--json', 'print the report as JSON');
  addRetryFlags(command)
    .addHelpText(
      'after',
      examples(
        ['Check every queue and subscription', 'doctor'],
        ["Check a queue, in a Functions app's folder", 'doctor --queue orders --handler-time 2m'],
        [
          'Check a subscription and its retry queue',
          'doctor --topic events --subscription billing --retry-queue billing-retry',
        ],
      ),
    )
    .action(doctor);
}
