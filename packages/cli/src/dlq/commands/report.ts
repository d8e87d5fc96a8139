import type { Command } from 'commander';

import {
  CommandError,
  examples,
  ifConfigured,
  printable,
  serviceBusConnection,
  tell,
  yesOption,
} from '../../shared';
import { addFilterFlags, filterIn, once, type FilterFlags } from '../filter-flags';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { openOutput } from '../output-file';
import { requireHost } from '../require-host';
import { searching } from '../searching';

interface Flags extends ArchiveFlags, FilterFlags {
  output?: string;
  title?: string;
  yes?: boolean;
}

async function report(flags: Flags): Promise<void> {
  const { incidentReport } = await import('@holdfast/dlq-archiver');
  const { output = 'dead-letters.html', title } = flags;
  if (!/\.html?$/i.test(output))
    throw new CommandError(
      'A report is a web page. Name an .html file, which a browser can print.',
    );
  const filter = filterIn(flags);
  const archive = await openArchive(flags);
  await requireHost(archive, filter, flags);
  const connection = ifConfigured(() => serviceBusConnection(flags));
  const page = await searching((options) =>
    incidentReport({ ...options, archive, connection, filter, title }),
  );
  const file = await openOutput(output, flags);
  await file.writeFile(page).finally(() => file.close());
  tell(`Wrote the report to ${printable(output)}.`);
}

export function addReport(dlq: Command): void {
  const command = dlq
    .command('report')
    .description('write an incident as one HTML file, without message bodies')
    .option('-o, --output <file>', 'where to write (default: dead-letters.html)', once)
    .option('--title <text>', "the report's heading", once)
    .addOption(yesOption());
  addArchiveFlags(addFilterFlags(command, 'all'))
    .addHelpText(
      'after',
      examples(['Last night', 'dlq report --since 12h --title "Payments outage" -o outage.html']),
    )
    .action(report);
}
