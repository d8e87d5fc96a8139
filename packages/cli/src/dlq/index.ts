import type { Command } from 'commander';

import { addBusFlags, examples } from '../shared';
import { addArchive } from './commands/archive';
import { addDiscard } from './commands/discard';
import { addErase } from './commands/erase';
import { addEdit } from './commands/edit';
import { addExport } from './commands/export';
import { addList } from './commands/list';
import { addMarkFinished } from './commands/mark-finished';
import { addPeek } from './commands/peek';
import { addPrune } from './commands/prune';
import { addReplay } from './commands/replay';
import { addReport } from './commands/report';
import { addRuns } from './commands/runs';
import { addShow } from './commands/show';
import { addStats } from './commands/stats';

export function addDlqCommands(holdfast: Command): void {
  const dlq = holdfast
    .command('dlq')
    .description('see, archive, search and replay dead letters')
    .addHelpText(
      'after',
      examples(
        ['Look at them without moving any', 'dlq peek --source orders'],
        ['Move the dead letters of a queue into the archive', 'dlq archive --queue orders'],
        ['See what went wrong, and when', 'dlq stats --source orders'],
        ['Send them again, a canary first', 'dlq replay --source orders'],
      ),
    );
  const commands = [
    addPeek,
    addArchive,
    addList,
    addStats,
    addShow,
    addExport,
    addReplay,
    addEdit,
    addMarkFinished,
    addRuns,
    addDiscard,
    addErase,
    addPrune,
    addReport,
  ];
  for (const add of commands) add(dlq);
  // Even archive-only commands check the dead-letter queues when the archive has no match.
  for (const command of dlq.commands)
    if (!command.options.some(({ long }) => long === '--connection')) addBusFlags(command);
}
