import type { VNode } from 'preact';

import { Totals, withoutCounts } from '../actions/totals';
import { addressOf, type Params } from '../client/route';
import { useRead } from '../client/use-call';
import { Card, Facts, Page } from '../parts/layout';
import { Loaded, Notice } from '../parts/states';
import { StatusBadge } from '../parts/status-badge';
import { Ago, Moment } from '../parts/time';
import { OutcomesCard } from './outcomes';
import { runTitle } from './runs';

const BACK = { label: 'Runs', address: addressOf('runs') };

const STOPS: Record<string, string> = {
  aborted: 'an operator',
  error: 'an error',
  'canary-failed': 'its canary, which failed',
  'canary-timeout': 'its canary, which neither passed nor failed in time',
  failures: 'too many failures',
};

export function RunScreen({ params: { id = '' } }: { params: Params }): VNode {
  const found = useRead(
    'run',
    { id },
    { againMs: (run) => (run?.state === 'unfinished' ? 5_000 : undefined) },
  );
  const { data } = found;
  return (
    <Page
      title={data ? runTitle(data) : 'Run'}
      tab="Run"
      back={BACK}
      aside={data && <StatusBadge state={data.state} />}
    >
      <Loaded from={found} what="the run">
        {({ kind, state, by, why, startedAt, updatedAt, scope, stopReason, totals }) => (
          <>
            {state === 'unfinished' && (
              <Notice tone="warn">
                <p>
                  It is still going, or its process was killed: it was last updated{' '}
                  <Ago time={updatedAt} />. If it was killed, start the same action again.
                </p>
              </Notice>
            )}
            <div class="columns">
              <Card title="Who and why">
                <Facts
                  facts={[
                    ['By', by],
                    ['Why', why],
                    ['Started', <Moment time={startedAt} />],
                    ['Ended', state !== 'unfinished' && <Moment time={updatedAt} />],
                    ['Stopped by', stopReason && (STOPS[stopReason] ?? stopReason)],
                    ['Filters', scope.length > 0 && scope.join(', ')],
                    ['Id', id],
                  ]}
                />
              </Card>
              <Card title="Totals">
                <div class="stack">
                  {/* An erase counts as it goes. Other runs record a count only once it is complete. */}
                  <Totals
                    totals={
                      kind === 'erase' && state !== 'finished' ? withoutCounts(totals) : totals
                    }
                  />
                </div>
              </Card>
            </div>
            {(kind === 'replay' || kind === 'discard') && <OutcomesCard runId={id} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
