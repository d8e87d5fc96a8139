import type { VNode } from 'preact';

import { Act } from '../../actions/act';
import { addressOf, type Params } from '../../client/route';
import { selectionIn } from '../../client/selection';
import { useSession } from '../../client/session';
import { useRead } from '../../client/use-call';
import { Page } from '../../parts/layout';
import { Loaded, Notice } from '../../parts/states';
import { ErrorCard } from './content';
import { Columns, earlyLife } from './columns';

export function DeadLetterScreen({ params }: { params: Params }): VNode {
  const { hasArchive } = useSession();
  const { source, system, id } = selectionIn(params);
  const found = useRead('deadLetter', { source, system, id, after: params.after });
  const back = {
    label: `Dead-letter queue of ${source}`,
    address: addressOf('queue', { source, system }),
  };
  const archive = (
    <Act action="archive" selection={{ source, system }}>
      Archive the whole queue
    </Act>
  );
  return (
    <Page
      title={found.data?.messageId || 'Dead letter'}
      tab="Dead letter"
      back={back}
      aside={found.data && archive}
    >
      <Loaded from={found} what="the dead-letter queue">
        {(letter) => (
          <Columns
            message={letter.message}
            happenings={[...earlyLife(letter), [letter.deadLetteredAt, 'Dead-lettered']]}
          >
            <ErrorCard {...letter} />
          </Columns>
        )}
      </Loaded>
      {found.failure?.kind === 'not-found' && hasArchive && (
        <Notice>
          <a href={addressOf('record', { id })}>Look for it in the archive</a>
        </Notice>
      )}
    </Page>
  );
}

export function RetryScreen({ params }: { params: Params }): VNode {
  const { source, id } = selectionIn(params);
  const found = useRead('retry', { source, id, after: params.after });
  const back = { label: `Waiting retries of ${source}`, address: addressOf('retries', { source }) };
  const actions = (
    <>
      <Act action="cancel" selection={{ source, id }}>
        Cancel
      </Act>
      <Act action="hurry" selection={{ source, id }} isPrimary>
        Hurry
      </Act>
    </>
  );
  return (
    <Page
      title={found.data?.messageId || 'Waiting retry'}
      tab="Waiting retry"
      back={back}
      aside={found.data && actions}
    >
      <Loaded from={found} what="the queue">
        {(retry) => (
          <Columns
            message={retry.message}
            happenings={[...earlyLife(retry), [retry.dueAt, `Attempt ${retry.attempt} is due`]]}
          />
        )}
      </Loaded>
    </Page>
  );
}
