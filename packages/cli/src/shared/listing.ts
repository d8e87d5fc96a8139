import { Option, type Command } from 'commander';

import { write } from './output';
import { jsonText } from './text';
import { wholeNumber } from './values';

export interface ListingFlags {
  limit?: number;
  all?: boolean;
  json?: boolean;
}

export function addListingFlags(command: Command, defaultLimit: number): Command {
  return command
    .option(
      '--limit <count>',
      `how many to list (default: ${defaultLimit}; with --json, all)`,
      wholeNumber(1),
    )
    .addOption(new Option('--all', 'list all that match').conflicts('limit'))
    .option('--json', 'print a JSON array');
}

export const limitIn = ({ limit, all, json }: ListingFlags, defaultLimit: number): number =>
  limit ?? (all || json ? Infinity : defaultLimit);

/** `onMore` is given the last item within the limit, if another follows it. */
export async function* firstOf<Item>(
  items: AsyncIterable<Item>,
  limit: number,
  onMore: (last: Item) => void,
): AsyncGenerator<Item> {
  let count = 0;
  let last: Item | undefined;
  for await (const item of items) {
    if (count++ === limit) return onMore(last as Item);
    yield (last = item);
  }
}

/** Writes a JSON array as its items come, and gives how many there were. */
export async function writeJson<Item>(
  items: AsyncIterable<Item>,
  valueOf: (item: Item) => unknown = (item) => item,
): Promise<number> {
  let count = 0;
  for await (const item of items)
    await write(`${count++ === 0 ? '[' : ','}\n  ${jsonText(valueOf(item))}`);
  await write(count === 0 ? '[]\n' : '\n]\n');
  return count;
}
