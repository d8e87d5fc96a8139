import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isDate } from 'node:util/types';

import type { ArchiveRecord, SearchOptions } from '@holdfast/dlq-archiver';
import { Option, type Command } from 'commander';

import {
  CommandError,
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
import { tellNoRecords } from '../no-records';
import { addArchiveFlags, openArchive, type ArchiveFlags } from '../open-archive';
import { openOutput } from '../output-file';
import { bodyFields, jsonValues, recordJson } from '../record-json';
import { searching } from '../searching';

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

const FORMATS: Record<string, Flags['format']> = {
  '': 'jsonl',
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.json': 'jsonl',
  '.csv': 'csv',
};

/** A file's format must match its extension. */
function formatIn({ format, json, output = '' }: Flags): Flags['format'] {
  const extension = path.extname(output).toLowerCase();
  if (/^\.(?:xls[xmb]?|ods)$/.test(extension))
    throw new CommandError('holdfast writes no workbooks. Name a .csv file, which Excel opens.');
  const chosen = format ?? (json ? 'jsonl' : FORMATS[extension]);
  if (chosen) return chosen;
  throw new CommandError(
    `holdfast writes no ${extension} files. Name a .csv or .jsonl file, or give --format.`,
  );
}

async function exportRecords(flags: Flags): Promise<void> {
  const { output } = flags;
  const filter = filterIn(flags);
  const isCsv = formatIn(flags) === 'csv';
  const archive = await openArchive(flags);
  let count = 0;

  async function* lines(options: SearchOptions): AsyncGenerator<string> {
    // Excel reads a file as UTF-8 only if it starts with a byte order mark.
    if (isCsv) yield (output === undefined ? '' : '\uFEFF') + csvLine(CSV_COLUMNS);
    for await (const record of archive.records(filter, options)) {
      count++;
      yield isCsv ? csvRecord(record) : `${jsonText(recordJson(record))}\n`;
    }
  }

  if (output === undefined) {
    await searching(async (options) => {
      for await (const line of lines(options)) await write(line);
    });
  } else {
    const file = await openOutput(output, flags);
    await searching((options) => pipeline(lines(options), file.createWriteStream()));
    const form = !isCsv && /\.json$/i.test(output) ? ', as one JSON value on each line' : '';
    tell(`Wrote ${counted(count, 'record')} to ${printable(output)}${form}.`);
  }
  if (count === 0) await tellNoRecords(flags);
}

export function addExport(dlq: Command): void {
  const command = dlq
    .command('export')
    .description('write records with their messages, as JSON Lines or CSV')
    .option('-o, --output <file>', 'where to write (default: standard output)', once)
    .addOption(
      new Option('--format <format>', "default: by the file's name, else jsonl").choices([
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
