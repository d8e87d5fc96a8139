import type { ComponentChildren, VNode } from 'preact';

import type { Intent } from '../../src/jobs/plan';
import { useSession } from '../client/session';

interface ActProps extends Intent {
  isPrimary?: boolean;
  /** Where the same label is on many rows, says which this one is for. */
  about?: string;
  children: ComponentChildren;
}

/** A button that opens an action's preview. A read-only console has none. */
export function Act({ isPrimary, about, children, ...intent }: ActProps): VNode | null {
  const { readOnly, hasArchive, propose } = useSession();
  if (readOnly || (!hasArchive && intent.action !== 'hurry')) return null;
  return (
    <button class={isPrimary ? 'primary' : undefined} onClick={() => propose(intent)}>
      {children}
      {about && <span class="unseen"> {about}</span>}…
    </button>
  );
}
