import type { ComponentChildren, VNode } from 'preact';

import { addressOf, type Screen } from '../../client/route';
import { sourceOf, type Selection } from '../../client/selection';
import { useSession } from '../../client/session';
import { announceChange, useRead } from '../../client/use-call';
import { Page } from '../../parts/layout';
import { countText, sumOf } from '../overview/status';
import { Filters } from './filters';

interface FrameProps {
  screen: 'archive' | 'queue' | 'retries';
  selection: Selection;
  /** How the chosen cause reads, once that is known. */
  causeLabel?: string;
  children: ComponentChildren;
}

/** The three places where a source's failed messages can be. A search carries over from one to the next. */
export function SourceFrame({ screen, selection, causeLabel, children }: FrameProps): VNode {
  const { hasArchive } = useSession();
  const { source, search } = selection;
  const entities =
    useRead('queueCounts', { source, system: selection.system }).data?.entities ?? [];
  // The archive alone does not say that a source is a Storage Queue.
  const system = source && (selection.system ?? sourceOf(source, entities[0]?.kind).system);
  // A subscription's retries are listed under its retry queue, and a Storage Queue's cannot be.
  const hasRetries = !system && !source?.includes('/subscriptions/');

  function tab(to: Screen, label: string, count?: 'dead' | 'waiting'): VNode {
    const sum = count && sumOf(entities, count);
    return (
      <a
        href={addressOf(to, { source, system, search })}
        aria-current={to === screen ? 'page' : undefined}
      >
        {label}
        {sum && sum.count > 0 && (
          <span class={`badge ${count === 'dead' ? 'bad' : 'plain'}`}>{countText(sum)}</span>
        )}
      </a>
    );
  }
  return (
    <Page
      title={source ?? 'All queues and subscriptions'}
      tab={source ?? 'Messages'}
      back={source ? { label: 'Overview', address: addressOf('') } : undefined}
      aside={<button onClick={announceChange}>Refresh</button>}
    >
      <nav class="tabs" aria-label="Where the messages are">
        {hasArchive && tab('archive', 'Archive')}
        {tab('queue', 'Dead-letter queue', 'dead')}
        {hasRetries && tab('retries', 'Waiting retries', 'waiting')}
      </nav>
      <Filters screen={screen} selection={selection} causeLabel={causeLabel} />
      {children}
    </Page>
  );
}
