import type { UnreadableRecordError, UnsearchedBodyError } from '@holdfast/dlq-archiver';

import { counted, EXIT, figure, tell } from '../shared';
import { printNotice } from './progress';

const NAMED = 5;

const isUnsearched = (error: Error): error is UnsearchedBodyError =>
  error.name === 'UnsearchedBodyError';

/** Names the first few records that a search passes over, and counts the rest. */
export class PassedOver {
  private damaged = 0;
  private unsearched = 0;

  readonly onUnreadable = (error: UnreadableRecordError): void => {
    const count = isUnsearched(error) ? ++this.unsearched : ++this.damaged;
    if (count <= NAMED) printNotice(error.message);
    process.exitCode = EXIT.incomplete;
  };

  report(): void {
    const { damaged, unsearched } = this;
    const named = (count: number): string =>
      count > NAMED ? ` The first ${figure(NAMED)} are named above.` : '';
    if (damaged > 0) tell(`Passed over ${counted(damaged, 'damaged record')}.${named(damaged)}`);
    if (unsearched > 0) {
      const records = counted(unsearched, 'record');
      tell(`${records} could not be searched, and may match too.${named(unsearched)}`);
    }
  }
}
