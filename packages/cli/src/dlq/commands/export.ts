import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { isDate } from 'node:util/types';

import type { ArchiveRecord } from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import {
  CommandError,
  confirm,
  counted,
  examples,
  jsonText,
  printable,
  printableLines,
  tell,
  write,
  yesOption,
} from '../../shared';
import { addFilterFlags, filterIn, once, type FilterFlags } from '../filter-flags';
import { addArchiveFlags, openArchive, readableRecords, type ArchiveFlags } from '../open-archive';
import { Progress } from '../progress';
import { bodyFields, jsonValues, recordJson } from '../record-json';

interface Flags extends ArchiveFlags, FilterFlags {
  format?: 'jsonl' | 'csv';
  output?: string;
  yes?: boolean;
}

const CSV_COLUMNS = [
  'id',
  'source',
  'status',
  'deadLetteredAt',
  'messageId',
  'correlationId',
  'reason',
  'errorType',
  'description',
  'attempts',
  'applicationProperties',
  'bodyEncoding',
  'body',
] as const;

function csvLine(cells: readonly unknown[]): string {
  const { stringify } = require('csv-stringify/sync') as typeof import('csv-stringify/sync');
  const texts = cells.map((cell) =>
    isDate(cell) ? cell.toISOString() : printableLines(String(cell ?? '')),
  );
  // Quoted throughout, so that a spreadsheet that splits on semicolons cannot start a cell in mid-text.
  return stringify([texts], { escape_formulas: true, quoted: true });
}

function csvRecord({ message, ...entry }: ArchiveRecord): string {
  const applicationProperties = JSON.stringify(jsonValues(message.applicationProperties));
  const cells = { ...entry, applicationProperties, ...bodyFields(message.body) };
  return csvLine(CSV_COLUMNS.map((column) => cells[column]));
}

async function exportRecords(flags: Flags): Promise<void> {
  const { output } = flags;
  const filter = filterIn(flags);
  const isCsv = flags.format ? flags.format === 'csv' : !flags.json && /\.csv$/i.test(output ?? '');
  const records = readableRecords(await openArchive(flags), filter);
  let count = 0;

  async function* lines(progress?: Progress): AsyncGenerator<string> {
    // Excel reads a file as UTF-8 only if it starts with a byte order mark.
    if (isCsv) yield (output === undefined ? '' : '\uFEFF') + csvLine(CSV_COLUMNS);
    for await (const record of records) {
      yield isCsv ? csvRecord(record) : `${jsonText(recordJson(record))}\n`;
      progress?.update(++count);
    }
  }

  if (output === undefined) {
    for await (const line of lines()) await write(line);
    return;
  }
  if (existsSync(output)) await confirm(`Overwrite ${printable(output)}?`, flags);
  const file = await open(output, 'w', 0o600).catch((error: Error) => {
    throw new CommandError(`Cannot write ${output}: ${error.message}.`);
  });
  const progress = new Progress('Exporting');
  await progress.during(pipeline(lines(progress), file.createWriteStream()));
  tell(`Wrote ${counted(count, 'record')} to ${printable(output)}.`);
}

export function addExport(dlq: Command): void {
  const command = dlq
    .command('export')
    .description('write records with their messages, as JSON Lines or CSV')
    .option('-o, --output <file>', 'where to write (default: standard output)', once)
    .addOption(
      new Option('--format <format>', 'default: csv for a .csv file, else jsonl').choices([
        'jsonl',
        'csv',
      ]),
    )
    .addOption(new Option('--json', 'the same as --format jsonl').conflicts('format'))
    .addOption(yesOption());
  addArchiveFlags(addFilterFlags(command, 'all'))
    .addHelpText(
      'after',
      examples(
        ['For a spreadsheet', 'dlq export --source orders --since 1d --output orders.csv'],
        ['For a script', 'dlq export --reason PermanentError | jq -r .message.body'],
      ),
    )
    .action(exportRecords);
}
