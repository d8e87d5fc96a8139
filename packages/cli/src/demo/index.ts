import type { Command } from 'commander';

import { CommandError, examples, EXIT, print, storageConnection } from '../shared';
import { totalsText, unaccountedFor } from './totals';

async function demo({ storage }: { storage?: string }): Promise<void> {
  const { memoryArchive, tableArchive } = await import('@holdfast/dlq-archiver');
  const { runScenario } = await import('./scenario');
  const tableName = 'holdfastdemo';
  const totals = storage
    ? await runScenario(
        tableArchive({ connection: storageConnection({ storage }), tableName }),
        `the table "${tableName}"`,
      )
    : await runScenario(memoryArchive(), 'memory');
  print(totalsText(totals));
  const missing = unaccountedFor(totals);
  if (missing.length > 0)
    throw new CommandError(`Unaccounted for: ${missing.join(', ')}.`, EXIT.incomplete);
}

export function addDemoCommand(holdfast: Command): void {
  holdfast
    .command('demo')
    .description('watch an order service survive an outage, all on this machine')
    .option(
      '--storage <value>',
      'archive in Table Storage: a connection string or the name of a setting (default: in memory)',
    )
    .addHelpText(
      'after',
      examples([
        'With the archive in a running Azurite',
        'demo --storage "UseDevelopmentStorage=true"',
      ]),
    )
    .action(demo);
}
