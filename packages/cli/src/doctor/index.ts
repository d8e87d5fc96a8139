import { existsSync } from 'node:fs';

import { readJsonFile } from '@holdfast/functions';
import type { Command } from 'commander';

import { addRetryFlags, retryOptionsOf, type RetryFlags } from '../rehearse/retry-flags';
import {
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
  type ConnectionFlags,
  type SourceFlags,
} from '../shared';
import { reportText } from './report-text';

interface Flags extends ConnectionFlags, SourceFlags, RetryFlags {
  sessions?: boolean;
  batches?: boolean;
  handlerTime?: number;
  hostJson?: string;
  json?: boolean;
}

const DEFAULT_HOST_JSON = 'host.json';

function hostJsonIn({ hostJson }: Flags): object | undefined {
  if (hostJson === undefined && !existsSync(DEFAULT_HOST_JSON)) return undefined;
  return readJsonFile(hostJson ?? DEFAULT_HOST_JSON);
}

async function doctor(flags: Flags): Promise<void> {
  const { checkConfiguration } = await import('@holdfast/rehearsal');
  // Even with a connection string: they may override host.json.
  loadSettings(flags.settings);
  const report = await checkConfiguration({
    connection: serviceBusConnection(flags),
    ...sourceIn(flags),
    retry: retryOptionsOf(flags),
    sessions: flags.sessions,
    cardinality: flags.batches ? 'many' : 'one',
    handlerMs: flags.handlerTime,
    hostJson: hostJsonIn(flags),
  });
  if (flags.json) printJson(report);
  else print(reportText(report));
  if (report.findings.some(({ severity }) => severity === 'error'))
    process.exitCode = EXIT.incomplete;
}

export function addDoctorCommand(holdfast: Command): void {
  const command = holdfast
    .command('doctor')
    .summary("find what will hurt in an entity's settings and host.json")
    .description(
      "Says what will hurt in an entity's settings and host.json, with the fix for each. It sends no message and changes nothing.",
    )
    .option('--source, --queue <name>', 'the queue to check, or topic/subscriptions/name')
    .option('--topic <name>', 'the topic of the subscription to check')
    .option('--subscription <name>', 'the subscription to check')
    .option('--retry-queue <name>', "the subscription's retry queue")
    .option('--sessions', 'the app sets sessions: true')
    .option('--batches', "the app sets cardinality: 'many'")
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
        ["Check a queue, in a Functions app's folder", 'doctor --queue orders --handler-time 2m'],
        [
          'Check a subscription and its retry queue',
          'doctor --topic events --subscription billing --retry-queue billing-retry',
        ],
      ),
    )
    .action(doctor);
}
