// Works through a backlog while workers are killed and the broker misbehaves, then audits every message.
import { parseArgs } from 'node:util';

import { markdownTable } from '../harness/report';
import { runTrial, type Result } from './trial';

const COLUMNS: Record<keyof Result, string> = {
  faults: 'Faults',
  handled: 'Handled',
  deadLettered: 'Dead-lettered',
  expiredCopies: 'Expired copies',
  lost: 'Lost',
  misrouted: 'Misrouted',
  altered: 'Altered',
  stuck: 'Stuck',
  crashes: 'Crashes',
  duplicates: 'Duplicates',
};

const passed = ({ lost, misrouted, altered, stuck, crashes }: Result): boolean =>
  lost + misrouted + altered + stuck + crashes === 0;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      messages: { type: 'string', default: '100000' },
      seed: { type: 'string', default: '1' },
      'without-sdk': { type: 'boolean', default: false },
    },
  });
  const [messages, seed] = [Number(values.messages), Number(values.seed)];
  if (!(Number.isInteger(seed) && Number.isInteger(messages) && messages >= 100)) {
    throw new Error('--seed must be a whole number, and --messages one of at least 100.');
  }

  const rows: string[][] = [];
  for (const consumer of values['without-sdk']
    ? (['holdfast'] as const)
    : (['holdfast', 'plain SDK'] as const)) {
    for (const duplicateDetection of [false, true]) {
      const result = await runTrial({ consumer, seed, messages, duplicateDetection });
      const figures = Object.keys(COLUMNS).map((key) =>
        result[key as keyof Result].toLocaleString('en-US'),
      );
      rows.push([consumer, duplicateDetection ? 'on' : 'off', ...figures]);
      if (consumer === 'holdfast' && !passed(result)) process.exitCode = 1;
    }
  }
  console.log(`${messages.toLocaleString('en-US')} messages, seed ${seed}\n`);
  console.log(markdownTable(['Consumer', 'Duplicate detection', ...Object.values(COLUMNS)], rows));
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
