import { existsSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';

import { CommandError, confirm, printable } from '../shared';

/** Opens a file that only its owner can read. It asks before it overwrites one. */
export async function openOutput(name: string, flags: { yes?: boolean }): Promise<FileHandle> {
  if (existsSync(name)) await confirm(`Overwrite ${printable(name)}?`, flags);
  return open(name, 'w', 0o600).catch((error: Error) => {
    throw new CommandError(`Cannot write ${name}: ${error.message}.`);
  });
}
