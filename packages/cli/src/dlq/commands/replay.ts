import { InvalidArgumentError, type Command } from 'commander';

import { examples, paragraph, parseRate, tell, wholeNumber } from '../../shared';
import { addFilterFlags, filterIn, once, type FilterFlags } from '../filter-flags';
import { tellNoRecords } from '../no-records';
import { tellMissingTargets } from '../no-target';
import {
  addQueueFlags,
  addSendFlags,
  parseShare,
  replayOptionsIn,
  type SendFlags,
} from '../replay-flags';
import { planAndSend } from '../send';

interface Flags extends SendFlags, FilterFlags {
  patch?: string;
  rate: number;
  maxFailureShare?: number;
  maxFailures?: number;
}

const ONLY_ARCHIVED =
  'What has been replayed or discarded is sent again only if --status names it.';

/** The text is passed on, since parsing would round a long number. */
function parsePatch(text: string, earlier?: string): string {
  try {
    if (/^\s*\{/.test(text) && JSON.parse(text)) return once(text, earlier);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new InvalidArgumentError(
    `Give a JSON object, such as '{"currency":"EUR"}'. Check that your shell keeps its quotes.`,
  );
}

async function replayRecords(flags: Flags): Promise<void> {
  const filter = { ...filterIn(flags), asOf: new Date() };
  const { patch, rate: ratePerSecond, maxFailureShare, maxFailures } = flags;
  const options = { filter, patch, ratePerSecond, maxFailureShare, maxFailures };
  const replay = { ...(await replayOptionsIn(flags)), ...options };
  const { matched, noTarget, stopped } = await planAndSend(replay, flags);
  if (noTarget > 0 && !stopped) await tellMissingTargets(replay);
  if (matched > 0) return;
  await tellNoRecords(flags);
  if (!flags.status) tell(paragraph(ONLY_ARCHIVED));
}

export function addReplay(dlq: Command): void {
  const command = dlq
    .command('replay')
    .description('send records again, for as long as most succeed')
    .option('--patch <json>', 'change each body by this JSON merge patch', parsePatch)
    .option('--rate <rate>', 'messages a second, or such as 30/min', parseRate, 50)
    .option('--max-failure-share <share>', 'how many may fail again (default: 10%)', parseShare)
    .option(
      '--max-failures <count>',
      'stop at this many in 30s, whatever their share; 0 for never',
      wholeNumber(0),
    );
  addQueueFlags(addFilterFlags(addSendFlags(command), 'archived'))
    .addHelpText(
      'after',
      examples(
        ['See what would be sent', 'dlq replay --source orders --dry-run'],
        [
          'One outage, gently',
          'dlq replay --source orders --reason RetriesExhausted --since 6h --rate 10',
        ],
        ['One message', 'dlq replay --message-id order-1042'],
        ['Fix a field first', `dlq replay --where currency=EURO --patch '{"currency":"EUR"}'`],
      ),
    )
    .action(replayRecords);
}
