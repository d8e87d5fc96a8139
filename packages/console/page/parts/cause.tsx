import type { VNode } from 'preact';

import { printableLines } from './text';

interface CauseProps {
  reason: string;
  error?: string;
}

export const causeText = ({ reason, error }: CauseProps): string =>
  printableLines(error ? `${reason}: ${error}` : reason);

/** A reason, and after it the error in a quieter colour. */
export const Cause = ({ reason, error }: CauseProps): VNode => (
  <span title={causeText({ reason, error })}>
    {printableLines(reason)} {error && <span class="muted">{printableLines(error)}</span>}
  </span>
);
