import type { Command } from 'commander';

import { examples } from '../shared';
import { addArchive } from './archive';
import { addDiscard } from './discard';
import { addExport } from './export';
import { addList } from './list';
import { addPrune } from './prune';
import { addReplay } from './replay';
import { addShow } from './show';
import { addStats } from './stats';

export function addDlqCommands(holdfast: Command): void {
  const dlq = holdfast
    .command('dlq')
    .description('archive, search and replay dead letters')
    .addHelpText(
      'after',
      examples(
        ['Move the dead letters of a queue into the archive', 'dlq archive --queue orders'],
        ['See what went wrong, and when', 'dlq stats --source orders'],
        ['Send them again, a canary first', 'dlq replay --source orders'],
      ),
    );
  const commands = [
    addArchive,
    addList,
    addStats,
    addShow,
    addExport,
    addReplay,
    addDiscard,
    addPrune,
  ];
  for (const add of commands) add(dlq);
}
