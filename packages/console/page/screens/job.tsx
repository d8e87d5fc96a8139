import type { VNode } from 'preact';

import { Totals, withoutCounts } from '../actions/totals';
import { WORDS } from '../actions/words';
import { post } from '../client/api';
import { addressOf, type Params } from '../client/route';
import { useSession, type Job } from '../client/session';
import { announceChange } from '../client/use-call';
import { useSubmit } from '../client/use-submit';
import { Card, Page } from '../parts/layout';
import { Problems } from '../parts/listing';
import { Busy, Empty, Failed, Notice } from '../parts/states';
import { StatusBadge } from '../parts/status-badge';
import { counted, figure, printableLines } from '../parts/text';
import { OutcomesCard } from './outcomes';

const BACK = { label: 'Runs', address: addressOf('runs') };

function titleOf({ action, preview, done, endedAt, state }: Job): string {
  const { noun, doing, done: didIt } = WORDS[action];
  if (!endedAt) return `${doing} ${counted(preview.count, ...noun)}`;
  const isAll = state === 'finished' && done >= preview.count;
  return `${didIt} ${isAll ? counted(done, ...noun) : `${figure(done)} of ${counted(preview.count, ...noun)}`}`;
}

function Phase({ job }: { job: Job }): VNode | null {
  const { state, stopped, failure, waitingForCanary, action } = job;
  if (failure) return <Failed failure={failure} />;
  if (state === 'stopping') return <Busy>Stopping, once the messages under way are done…</Busy>;
  if (waitingForCanary && job.parked)
    return (
      <Busy>
        Watching the canary. Parked for another try: {figure(job.parked)} of its messages. A circuit
        may be open. No more are sent meanwhile.
      </Busy>
    );
  if (waitingForCanary) return <Busy>Watching the canary: the rest go only if it succeeds.</Busy>;
  if (state === 'running')
    return <Busy>{WORDS[action].doing}. It goes on if you close this tab.</Busy>;
  if (state === 'finished') return null;
  const wasAsked = !stopped || stopped.reason === 'aborted';
  return (
    <Notice tone={wasAsked ? 'warn' : 'bad'}>
      <div>
        <strong>{wasAsked ? 'It was stopped.' : printableLines(stopped.message)}</strong>
        <p>
          Nothing is lost. What it had not reached is as it was, so the same action can be started
          again.
        </p>
      </div>
    </Notice>
  );
}

function JobView({ job }: { job: Job }): VNode {
  const { id, action, preview, done, endedAt, runId, state } = job;
  const stopping = useSubmit(() => post('stop', { id }).then(announceChange));
  const names = preview.targets.map(({ name }) => name).join(', ');
  return (
    <Page
      title={titleOf(job)}
      tab={WORDS[action].verb}
      back={BACK}
      aside={state === 'running' && <button onClick={stopping.submit}>Stop</button>}
    >
      {stopping.failure && <Failed failure={stopping.failure} />}
      <Card
        title={
          names ? `${action === 'replay' ? 'To' : 'In'} ${printableLines(names)}` : 'In every queue'
        }
        aside={
          <span role="status">
            <StatusBadge state={state} />
          </span>
        }
      >
        <div class="stack">
          <progress aria-label="Progress" value={done} max={preview.count} />
          <Phase job={job} />
          <Totals totals={withoutCounts(job.totals)} />
          <Problems problems={job.notices} />
          {endedAt && (
            <div class="row">
              <a class="button primary" href={addressOf('')}>
                Back to the overview
              </a>
              {runId && (
                <a class="button" href={addressOf('run', { id: runId })}>
                  See the run
                </a>
              )}
            </div>
          )}
        </div>
      </Card>
      {endedAt && runId && action === 'replay' && <OutcomesCard runId={runId} />}
    </Page>
  );
}

/** A job ends with its console, so it must not look as if it went on. */
const LostJob = ({ job: { action, done, preview } }: { job: Job }): VNode => (
  <Page title={WORDS[action].verb} tab={WORDS[action].verb}>
    <Notice tone="warn">
      {figure(done)} of {figure(preview.count)} were done when the console last answered. If the
      console has stopped, so has this job.
    </Notice>
  </Page>
);

export function JobScreen({ params }: { params: Params }): VNode {
  const { jobs, isReadingJobs, isCutOff } = useSession();
  const job = jobs?.find(({ id }) => id === params.id);
  if (job && !job.endedAt && isCutOff) return <LostJob job={job} />;
  if (job) return <JobView job={job} />;
  return (
    <Page title="Job" tab="Job" back={BACK}>
      {isReadingJobs ? (
        <Busy>Reading the job…</Busy>
      ) : (
        <Empty title="This console has no such job.">
          A job is listed until its console stops. What it did is kept under{' '}
          <a href={addressOf('runs')}>Runs</a>.
        </Empty>
      )}
    </Page>
  );
}
