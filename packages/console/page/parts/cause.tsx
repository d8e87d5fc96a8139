import type { VNode } from 'preact';

import { visible } from './text';

interface CauseProps {
  reason: string;
  error?: string;
}

export const causeText = ({ reason, error }: CauseProps): string =>
  visible(error ? `${reason}: ${error}` : reason);

/** A reason, and after it the error in a quieter colour. */
export const Cause = ({ reason, error }: CauseProps): VNode => (
  <span title={causeText({ reason, error })}>
    {visible(reason)} {error && <span class="muted">{visible(error)}</span>}
  </span>
);
