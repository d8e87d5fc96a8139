import { describeError, errorLine, HoldfastError, maskSecrets, OptionError } from '@holdfast/core';

import { tell } from './output';
import { paragraph } from './wrap';

/** What the process's exit code tells a script. */
export const EXIT = {
  done: 0,
  /** A service could not be reached, or refused. */
  failed: 1,
  /** A flag, a setting or a file is wrong. */
  usage: 2,
  /** The command ran, but stopped early or left something that needs attention. */
  incomplete: 3,
  notFound: 4,
  /** Confirmation was refused, or could not be asked for. */
  declined: 5,
  interrupted: 130,
} as const;

/** Ends a command with a message for its user. */
export class CommandError extends HoldfastError {
  override name = 'CommandError';

  constructor(
    message: string,
    readonly exitCode: number = EXIT.usage,
  ) {
    super(message);
  }
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommandError) return error.exitCode;
  const { type } = describeError(error);
  if (type === 'RecordNotFoundError') return EXIT.notFound;
  if (type === 'UnreadableRecordError') return EXIT.incomplete;
  const isUsage = error instanceof OptionError || type === 'ConnectionError';
  return isUsage ? EXIT.usage : EXIT.failed;
}

/** Prints a failure with no stack and no secret, and sets the exit code. */
export function reportFailure(error: unknown): void {
  const text = error instanceof HoldfastError ? error.message : errorLine(describeError(error));
  tell(paragraph(`error: ${maskSecrets(text)}`));
  process.exitCode = exitCodeOf(error);
}
