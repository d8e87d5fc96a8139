import { maskSecrets } from '@holdfast/core';
import type { UnreadableRecordError } from '@holdfast/dlq-archiver';

import { counted, EXIT, paragraph, tell } from '../shared';

const MAX_LISTED_ON_A_TERMINAL = 5;

/** Lists and counts the records that a search had to skip. */
export class SkippedRecords {
  private readonly named = process.stderr.isTTY ? MAX_LISTED_ON_A_TERMINAL : Infinity;
  private damaged = 0;
  private unsearched = 0;

  readonly onUnreadable = ({ name, message }: UnreadableRecordError): void => {
    const count = name === 'UnsearchedBodyError' ? ++this.unsearched : ++this.damaged;
    if (count <= this.named) tell(paragraph(maskSecrets(message)));
    process.exitCode = EXIT.incomplete;
  };

  report(): void {
    const { damaged, unsearched } = this;
    if (damaged > 0) tell(`Skipped ${counted(damaged, 'damaged record')}.`);
    if (unsearched > 0)
      tell(`${counted(unsearched, 'record')} could not be searched, and may match too.`);
    if (Math.max(damaged, unsearched) > this.named)
      tell('To list them all, redirect standard error to a file.');
  }
}
