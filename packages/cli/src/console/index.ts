import { once } from 'node:events';

import type { Backend, Job } from '@holdfast/console';
import { describeError } from '@holdfast/core';
import { Option, type Command } from 'commander';

import { addInboxFlags } from '../dlq/inbox-flags';
import { addArchiveFlags } from '../dlq/open-archive';
import { addSourceListFlags } from '../dlq/source-list-flags';
import {
  addBusFlags,
  CommandError,
  examples,
  figure,
  interruptSignal,
  print,
  tell,
  tellTarget,
  wholeNumber,
} from '../shared';
import { backendIn, type BackendFlags } from './backend';

interface Flags extends BackendFlags {
  demo?: boolean;
  readOnly?: boolean;
  open: boolean;
  port?: number;
}

function tellEnd({ action, state, done, preview, runId }: Job): void {
  const run = runId ? ` Run id: ${runId}.` : '';
  tell(`The ${action} has ${state}, with ${figure(done)} of ${figure(preview.count)} done.${run}`);
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  await open(address);
}

async function serve(backend: Backend, flags: Flags, signal: AbortSignal): Promise<void> {
  const { startConsole } = await import('@holdfast/console');
  const { port, readOnly } = flags;
  const server = await startConsole({ backend, port, readOnly, onJobEnd: tellEnd }).catch(
    (error: unknown) => {
      if (describeError(error).code !== 'EADDRINUSE') throw error;
      throw new CommandError(`Port ${port} is in use. Name another, or leave --port out.`);
    },
  );
  tellTarget();
  print(server.url);
  tell(
    `Whoever has this address on this machine can ${readOnly ? 'read' : 'read and change'} messages. Ctrl-C stops the console.`,
  );
  if (flags.open) openBrowser(server.oneTimeUrl()).catch(() => tell('Open it in a browser.'));
  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
}

async function runConsole(flags: Flags): Promise<void> {
  if (!flags.demo) return serve(await backendIn(flags), flags, interruptSignal());
  const { startDemo } = await import('@holdfast/console');
  const demo = await startDemo();
  await serve(demo.backend, flags, interruptSignal()).finally(() => demo.close());
}

export function addConsoleCommand(holdfast: Command): void {
  const realOnly = [
    'connection',
    'storage',
    'settings',
    'source',
    'storageQueue',
    'queueConnection',
  ];
  const command = holdfast
    .command('console')
    .summary('handle an incident in a browser')
    .description(
      'Serves a page on 127.0.0.1 that shows what is wrong, and archives, searches, edits and replays dead letters.',
    )
    .addOption(
      new Option('--demo', 'a made-up incident on this machine, with no Azure').conflicts(realOnly),
    )
    .option('--read-only', 'hide and refuse every action')
    .option('--no-open', 'only print the address')
    .option('--port <number>', 'the port (default: a free one)', wholeNumber(0, 65_535));
  addSourceListFlags(command);
  addInboxFlags(addBusFlags(addArchiveFlags(command)))
    .option(
      '--queue-connection <value>',
      "for Storage Queues in another account than the archive's",
    )
    .option('--fleet-table <name>', "the circuits' table (default: holdfastfleet)")
    .addHelpText(
      'after',
      examples(
        ['Try it', 'console --demo'],
        ['The namespace and the account in a settings file', 'console --settings production.json'],
        ['Only look, with a key that can only listen', 'console --read-only --source orders'],
      ),
    )
    .action(runConsole);
}
