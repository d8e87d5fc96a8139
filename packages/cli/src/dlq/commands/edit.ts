import { isUtf8 } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { describeError, errorLine } from '@holdfast/core';
import type { RecordStatus, ReplayOptions } from '@holdfast/dlq-archiver';
import type { Command } from 'commander';

import { CommandError, examples, EXIT, printable, tell } from '../../shared';
import { once, someText, sourceOption } from '../filter-flags';
import { addQueueFlags, addSendFlags, replayOptionsIn, type SendFlags } from '../replay-flags';
import { planAndSend, report } from '../send';
import { recordIdFor } from './show';

interface Flags extends SendFlags {
  source?: string;
  reason?: string;
  file?: string;
}

function runEditor(file: string): void {
  const fallback = process.platform === 'win32' ? 'notepad' : 'vi';
  const named = process.env.VISUAL || process.env.EDITOR;
  if (!named && !process.stdin.isTTY)
    throw new CommandError('There is no terminal for an editor. Set EDITOR, or give --file.');
  // Through the shell, as git does, since the setting may have arguments: `code --wait`.
  const { status } = spawnSync(`${named || fallback} "${file}"`, { shell: true, stdio: 'inherit' });
  if (status !== 0)
    throw new CommandError('The editor failed or was cancelled. Nothing was sent.', EXIT.declined);
}

function readBody(file: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new CommandError(`Cannot read ${file}. (${errorLine(describeError(error))})`);
  }
  if (!isUtf8(bytes)) throw new CommandError(`${file} must be saved as UTF-8. Nothing was sent.`);
  const text = bytes.toString().replace(/^\uFEFF/, '');
  if (text.trim() === '') throw new CommandError(`${file} is empty. Nothing was sent.`);
  return text;
}

/** Says whether it was sent. An edit that cannot be sent fails even in a dry run. */
async function send(file: string, options: ReplayOptions, flags: Flags): Promise<boolean> {
  const { sent, notEdited, unknownKey } = await planAndSend(
    { ...options, body: readBody(file) },
    flags,
  );
  if (notEdited + unknownKey > 0) process.exitCode = EXIT.incomplete;
  return sent > 0;
}

async function editAndSend(text: string, options: ReplayOptions, flags: Flags): Promise<void> {
  // Only its owner can read a new temporary directory.
  const directory = mkdtempSync(path.join(tmpdir(), 'holdfast-edit-'));
  const file = path.join(directory, /^\s*[{[]/.test(text) ? 'body.json' : 'body.txt');
  writeFileSync(file, text);
  let hasUnsentWork = false;
  try {
    runEditor(file);
    hasUnsentWork = readFileSync(file, 'utf8').trim() !== text.trim();
    if (await send(file, options, flags)) hasUnsentWork = false;
    else if (!hasUnsentWork)
      tell('If your editor returns at once, make it wait, as in EDITOR="code --wait".');
  } finally {
    if (hasUnsentWork) tell(`Your edit is kept, for --file: ${printable(file)}`);
    else rmSync(directory, { recursive: true });
  }
}

async function edit(given: string, flags: Flags): Promise<void> {
  const { editableText, EditRefusedError, replay } = await import('@holdfast/dlq-archiver');
  const shared = await replayOptionsIn(flags);
  const { archive } = shared;
  const id = await recordIdFor(archive, given, flags.source);
  const text = await editableText({ archive, id }).catch((error: unknown) => {
    if (error instanceof EditRefusedError) throw new CommandError(error.message, EXIT.incomplete);
    throw error;
  });
  // A cancelled retry is discarded, and may have been cancelled to be fixed.
  const status: RecordStatus[] = ['archived', 'discarded'];
  const options = { ...shared, filter: { id, status, reason: flags.reason } };
  // Check first, so that the user does not edit a record that would be held back.
  const plan = await replay({ ...options, dryRun: true });
  if (plan.matched === 0)
    throw new CommandError('The record has another --reason.', EXIT.incomplete);
  if (plan.pending === 0)
    return report({ ...plan, targets: undefined }, { ...flags, dryRun: false });
  if (flags.file) await send(flags.file, options, flags);
  else await editAndSend(text, options, flags);
}

export function addEdit(dlq: Command): void {
  const command = dlq
    .command('edit')
    .description("fix one record's body in $EDITOR, and send it")
    .argument('<id>', "a record's full or short id, or a message id", someText)
    .addOption(sourceOption())
    .option('--file <path>', 'take the new body from this file, with no editor', once)
    .option(
      '--reason <reason>',
      'OutcomeUnknown, to send a record that may have taken effect',
      once,
    );
  addQueueFlags(addSendFlags(command))
    .addHelpText(
      'after',
      examples(['Fix it, see the diff, and send it', 'dlq edit order-1042 --why "wrong postcode"']),
    )
    .action(edit);
}
