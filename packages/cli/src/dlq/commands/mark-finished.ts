import { readBody, type StepSummary } from '@holdfast/recovery';
import type { Command } from 'commander';

import {
  CommandError,
  confirm,
  examples,
  EXIT,
  nextCommand,
  paragraph,
  print,
  printable,
  printJson,
  tell,
  yesOption,
} from '../../shared';
import { once, someText, sourceOption } from '../filter-flags';
import { addInboxFlags, inboxIn, type InboxFlags } from '../inbox-flags';
import { addArchiveFlags, explainFailure, openArchive, type ArchiveFlags } from '../open-archive';
import { recordIdFor } from './show';

interface Flags extends ArchiveFlags, InboxFlags {
  source?: string;
  step?: string;
  result?: string;
  why?: string;
  yes?: boolean;
}

/** Parsed like a message body, so that a long number keeps all its digits. */
function resultIn({ result }: Flags): unknown {
  try {
    return result === undefined ? undefined : readBody({ body: Buffer.from(result) }, 'json');
  } catch {
    throw new CommandError(`--result must be JSON. A string needs its quotes, as in '"ch_42"'.`);
  }
}

function stepAmong(steps: StepSummary[], { step: wanted, inboxTable }: Flags): StepSummary {
  const open = steps.filter(({ state }) => state === 'in-doubt' || state === 'result-lost');
  const [step, another] = open.filter(({ id, name }) => !wanted || [id, name].includes(wanted));
  if (step && !another) return step;
  const names = open.map(({ name }) => `"${name}"`).join(', ');
  if (open.length > 0) throw new CommandError(`Say which step with --step. In doubt: ${names}.`);
  throw new CommandError(
    `The table "${inboxTable}" has no step of this message that is in doubt. "holdfast dlq show" lists its steps.`,
    EXIT.notFound,
  );
}

async function markFinished(given: string, flags: Flags): Promise<void> {
  const { markStepFinished, shortIdOf } = await import('@holdfast/dlq-archiver');
  const { tableInbox } = await import('@holdfast/inbox');
  const result = resultIn(flags);
  const archive = await openArchive(flags);
  const inbox = tableInbox(inboxIn(flags));
  const record = await archive.get(await recordIdFor(archive, given, flags.source));
  const steps = await explainFailure(`the table "${flags.inboxTable}"`, () =>
    archive.steps(record.id, inbox),
  );
  const step = stepAmong(steps, flags);
  const subject = `the step "${printable(step.name)}" of ${printable(record.messageId)}`;
  if (flags.result === undefined)
    tell(paragraph('Without --result, the handler gets undefined from this step.'));
  await confirm(`Record that ${subject} took effect, so that it never runs again?`, flags);
  const { runId } = await markStepFinished({
    archive,
    inbox,
    stepId: step.id,
    result,
    why: flags.why,
  });
  if (flags.json) return printJson({ stepId: step.id, name: step.name, runId });
  print(`Marked ${subject} as finished.`);
  const reason = record.reason === 'OutcomeUnknown' ? ['--reason', record.reason] : [];
  const next = nextCommand(flags, 'dlq', 'replay', '--id', shortIdOf(record.id), ...reason);
  tell(`To continue from the next step:\n  ${next}`);
}

export function addMarkFinished(dlq: Command): void {
  const command = dlq
    .command('mark-finished')
    .description('record that a step in doubt did take effect')
    .argument('<id>', "a record's full or short id, or a message id", someText)
    .addOption(sourceOption())
    .option('--step <name>', "the step's name or id, if several are in doubt", once)
    .option('--result <json>', 'what the step would have returned', once)
    .option('--why <text>', 'the reason, kept with the run', once)
    .addOption(yesOption())
    .option('--json', 'print the step as JSON');
  addInboxFlags(addArchiveFlags(command))
    .addHelpText(
      'after',
      examples([
        'The payment API shows the charge',
        `dlq mark-finished order-1042 --result '"ch_42"'`,
      ]),
    )
    .action(markFinished);
}
