import type { Verification } from '@holdfast/verify';
import type { Command } from 'commander';

import {
  entityName,
  examples,
  EXIT,
  ifConfigured,
  interruptSignal,
  parseDuration,
  print,
  printJson,
  proxyOption,
  serviceBusConnection,
  serviceBusOption,
  settingsOption,
  showStatus,
  storageConnection,
  storageOption,
  transportOption,
  type ConnectionFlags,
} from '../shared';
import { reportText } from './report-text';

interface Flags extends ConnectionFlags {
  queue: string;
  sessionQueue?: string;
  topic?: string;
  subscription?: string;
  host?: boolean;
  batchQueue?: string;
  only?: string[];
  timeout?: number;
  json?: boolean;
}

function exitCodeOf({ checks, leftBehind }: Verification, isInterrupted: boolean): number {
  if (checks.some(({ result }) => result === 'failed') || leftBehind.length > 0)
    return EXIT.incomplete;
  if (isInterrupted) return EXIT.interrupted;
  const wasDisturbed = checks.some(({ reason }) => reason === 'unavailable' || reason === 'in-use');
  return wasDisturbed || !checks.some(({ result }) => result === 'passed')
    ? EXIT.failed
    : EXIT.done;
}

function versionsText(holdfast: Command): string {
  const sdk = require('@azure/service-bus/package.json') as { version: string };
  return `holdfast ${holdfast.version()}, @azure/service-bus ${sdk.version}, Node ${process.versions.node} on ${process.platform}`;
}

async function verifyCommand(flags: Flags, holdfast: Command): Promise<void> {
  const { verify } = await import('@holdfast/verify');
  const named = (name?: string): string | undefined => name && entityName(name, flags);
  const connection = serviceBusConnection(flags);
  const storage = flags.host
    ? storageConnection(flags)
    : ifConfigured(() => storageConnection(flags));
  const signal = interruptSignal();
  const verification = await verify({
    connection,
    storage,
    queueName: entityName(flags.queue, flags),
    sessionQueue: named(flags.sessionQueue),
    topicName: named(flags.topic),
    subscriptionName: named(flags.subscription),
    host: flags.host,
    batchQueue: named(flags.batchQueue),
    only: flags.only,
    timeoutMs: flags.timeout,
    signal,
    onProgress: ({ check }) => showStatus(`Trying ${check}`),
  });
  showStatus('');
  if (flags.json) printJson(verification);
  else print(reportText(verification, versionsText(holdfast)));
  process.exitCode = exitCodeOf(verification, signal.aborted);
}

export function addVerifyCommand(holdfast: Command): void {
  holdfast
    .command('verify')
    .summary("test holdfast's assumptions about Azure, on an empty scratch queue")
    .description(
      "Tests each of holdfast's assumptions about Service Bus and Storage, in about a minute. It refuses an entity that is not empty, and removes all that it sends and creates.",
    )
    .requiredOption('--queue <name>', 'an empty queue without sessions, which nothing else uses')
    .option('--session-queue <name>', 'the same with sessions, to try those too')
    .option('--topic <name>', 'a topic with one empty subscription, to try that too')
    .option('--subscription <name>', "the topic's subscription")
    .option('--host', 'try the Functions host instead, through an app with verificationTriggers')
    .option('--batch-queue <name>', "with --host: the queue of the app's batch trigger")
    .option('--only <checks...>', 'run only these checks')
    .option(
      '--timeout <time>',
      'how long to wait for each step (default: 20s, or 1m with --host)',
      parseDuration,
    )
    .option('--json', 'print the report as JSON')
    .addOption(serviceBusOption())
    .addOption(transportOption())
    .addOption(proxyOption())
    .addOption(storageOption())
    .addOption(settingsOption())
    .addHelpText(
      'after',
      examples(
        ['Try a namespace and a storage account', 'verify --queue scratch'],
        [
          'Try sessions and subscriptions too',
          'verify --queue scratch --session-queue scratch-sessions --topic scratch-topic --subscription only',
        ],
      ),
    )
    .action((flags: Flags) => verifyCommand(flags, holdfast));
}
