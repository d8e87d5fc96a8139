import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

import type { Intent } from '../src/jobs/plan';
import { ActionDialog } from './actions/action-dialog';
import { addressOf, useRoute, type Params } from './client/route';
import { SessionContext, type Job } from './client/session';
import { announceChange, useRead } from './client/use-call';
import { Page } from './parts/layout';
import { Empty, Failed, Loaded } from './parts/states';
import { EditScreen } from './screens/edit';
import { JobScreen } from './screens/job';
import { DeadLetterScreen, RetryScreen } from './screens/message/in-queue';
import { RecordScreen } from './screens/message/record';
import { OutcomeScreen } from './screens/outcomes';
import { OverviewScreen } from './screens/overview';
import { RunScreen } from './screens/run';
import { RunsScreen } from './screens/runs';
import { ArchiveScreen } from './screens/source/archive';
import { withinSources } from './screens/source/one-source';
import { QueueScreen } from './screens/source/queue';
import { RetriesScreen } from './screens/source/retries';
import { DemoStrip, Header, JobStrips } from './shell';

const SCREENS = new Map<string, (props: { params: Params }) => VNode>([
  ['', OverviewScreen],
  ['archive', withinSources('archive', ArchiveScreen)],
  ['queue', withinSources('queue', QueueScreen)],
  ['retries', withinSources('retries', RetriesScreen)],
  ['record', RecordScreen],
  ['dead-letter', DeadLetterScreen],
  ['retry', RetryScreen],
  ['edit', EditScreen],
  ['runs', RunsScreen],
  ['run', RunScreen],
  ['outcome', OutcomeScreen],
  ['job', JobScreen],
]);

const NoScreen = (): VNode => (
  <Page title="Nothing here" tab="Nothing here">
    <Empty title="The console has no view at this address.">
      <a href={addressOf('')}>Go to the overview</a>
    </Empty>
  </Page>
);

/** Follows the console's jobs, also those of other tabs. It is how the page learns that the console has stopped. */
function useJobs(): ReturnType<typeof useRead<'jobs'>> {
  const isRunning = ({ endedAt }: Job): boolean => !endedAt;
  const jobs = useRead('jobs', {}, { againMs: (last) => (last?.some(isRunning) ? 300 : 3_000) });
  const ended =
    jobs.data
      ?.flatMap(({ endedAt }) => endedAt ?? [])
      .sort()
      .at(-1) ??
    (jobs.data && '');
  const seen = useRef(ended);
  useEffect(() => {
    if (seen.current !== undefined) announceChange();
    seen.current = ended;
  }, [ended]);
  return jobs;
}

export function App(): VNode {
  const route = useRoute();
  const session = useRead('session', {});
  const jobs = useJobs();
  const [intent, propose] = useState<Intent>();
  const main = useRef<HTMLElement>(null);
  const focusMain = (): void => main.current?.focus({ preventScroll: true });
  const { screen, params } = route;
  const view = [screen, params.source, params.id, params.after].join();
  const firstView = useRef(true);

  // These run before the new view is shown, so that they cannot undo what the user does in it.
  useLayoutEffect(() => propose(undefined), [route]);
  // As after a page load, a keyboard or a screen reader starts again from the top.
  useLayoutEffect(() => {
    if (!firstView.current) focusMain();
    firstView.current = false;
    scrollTo(0, 0);
  }, [view]);

  const Screen = SCREENS.get(screen) ?? NoScreen;
  const value = session.data && {
    ...session.data,
    jobs: jobs.data,
    isReadingJobs: jobs.isLoading,
    isCutOff: jobs.failure !== undefined,
    propose,
  };
  return (
    <SessionContext.Provider value={value}>
      <header>
        <button class="skip" onClick={focusMain}>
          Skip to the content
        </button>
        <Header screen={screen} session={session.data} />
        {value && <DemoStrip />}
        {value && <JobStrips except={screen === 'job' ? params.id : undefined} />}
      </header>
      <main class="stack" ref={main} tabIndex={-1}>
        {!value && <h1 class="unseen">holdfast console</h1>}
        {value && jobs.failure && <Failed failure={jobs.failure} retry={announceChange} />}
        <Loaded from={session} what="the console">
          {() => <Screen key={view} params={params} />}
        </Loaded>
        {intent && <ActionDialog intent={intent} onClose={() => propose(undefined)} />}
      </main>
    </SessionContext.Provider>
  );
}
