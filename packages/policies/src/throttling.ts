import { breakerNotes } from '@holdfast/classification';
import { reportThrottled, type KeyTag } from '@holdfast/core';

/**
 * A handler's pace must follow the throttling that a policy hides from it. One key's throttling is
 * left out, whether the policy is that key's or around it, or one tenant would slow all the others.
 */
export function reportHiddenThrottling(error: unknown, keyTag: KeyTag | undefined): void {
  if (!keyTag && !breakerNotes(error).isOfOneKey) reportThrottled();
}
