import type { Command } from 'commander';

import { storageConnection, type ConnectionFlags } from '../shared';

export interface InboxFlags extends ConnectionFlags {
  inboxTable: string;
  inboxStorage?: string;
}

export const DEFAULT_INBOX_TABLE = 'holdfastinbox';

export function addInboxFlags(command: Command): Command {
  return command
    .option('--inbox-table <name>', "the table of the handler's steps", DEFAULT_INBOX_TABLE)
    .option('--inbox-storage <value>', "its storage account, if that is not the archive's");
}

/** The options of `tableInbox`. */
export const inboxIn = (flags: InboxFlags): { connection: string; tableName: string } => ({
  connection: storageConnection({ ...flags, storage: flags.inboxStorage ?? flags.storage }),
  tableName: flags.inboxTable,
});
