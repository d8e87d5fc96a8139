import type { Command } from 'commander';

import { examples } from '../shared';
import { addArchive } from './commands/archive';
import { addDiscard } from './commands/discard';
import { addExport } from './commands/export';
import { addList } from './commands/list';
import { addPrune } from './commands/prune';
import { addReplay } from './commands/replay';
import { addShow } from './commands/show';
import { addStats } from './commands/stats';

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
