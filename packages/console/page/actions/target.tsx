import type { VNode } from 'preact';

import type { Intent } from '../../src/jobs/plan';
import type { Output } from '../client/api';
import { useSession } from '../client/session';
import { Facts } from '../parts/layout';
import { figure } from '../parts/text';

/** Says how narrow the choice is, so that a forgotten filter is noticed. */
function scopeOf({ action, selection }: Intent): string | undefined {
  const { source, id, cause, search, since, until, status } = selection;
  if (action === 'archive') return undefined;
  if (id) return 'this message';
  const limits = [
    cause && 'one cause',
    search && 'your search',
    (since ?? until) && 'a span of time',
  ].filter((limit) => typeof limit === 'string');
  const isResent = action === 'replay' && (status === 'replayed' || status === 'discarded');
  return [
    `${isResent ? `already ${status} messages` : 'messages'} from ${source ?? 'every source'}`,
    ...(limits.length > 0 ? [`filtered by ${new Intl.ListFormat('en-GB').format(limits)}`] : []),
  ].join(', ');
}

/** What an action is about to change, and where. */
export function Target({ intent, preview }: { intent: Intent; preview: Output<'preview'> }): VNode {
  const { namespace, account } = useSession();
  const names = preview.targets.map(({ name, count }) =>
    count === undefined || preview.targets.length === 1 ? name : `${name} (${figure(count)})`,
  );
  const isEdited = intent.patch !== undefined || intent.body !== undefined;
  return (
    <Facts
      facts={[
        ['Which', scopeOf(intent)],
        [intent.action === 'replay' ? 'To' : 'In', preview.count > 0 && names.join(', ')],
        ['Body', isEdited && 'as edited'],
        ['Namespace', namespace],
        ['Storage account', account],
      ]}
    />
  );
}
