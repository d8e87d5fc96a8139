import type { VNode } from 'preact';

import { WORDS } from './actions/words';
import { post, type Output } from './client/api';
import { addressOf, type Screen } from './client/route';
import { useSession } from './client/session';
import { announceChange } from './client/use-call';
import { useSubmit } from './client/use-submit';
import { Badge } from './parts/layout';
import { Busy } from './parts/states';
import { figure } from './parts/text';

function sectionOf(screen: string): string {
  if (screen === '') return 'Overview';
  return ['runs', 'run', 'outcome', 'job'].includes(screen) ? 'Runs' : 'Messages';
}

export function Header({
  screen,
  session,
}: {
  screen: string;
  session?: Output<'session'>;
}): VNode {
  const sections: [string, Screen][] = [
    ['Overview', ''],
    ['Messages', session?.hasArchive ? 'archive' : 'queue'],
    ['Runs', 'runs'],
  ];
  return (
    <div class="top">
      <div>
        <span class="brand">
          <img src="/icon.svg" alt="" width="26" height="26" />
          holdfast
        </span>
        <nav class="tabs" aria-label="Sections">
          {sections.map(([label, to]) => (
            <a
              key={label}
              href={addressOf(to)}
              aria-current={label === sectionOf(screen) ? 'page' : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        {session && (
          <dl class="target">
            <div>
              <dt>Namespace</dt>
              <dd>{session.namespace ?? 'none'}</dd>
            </div>
            <div>
              <dt>Storage account</dt>
              <dd>{session.account ?? 'none'}</dd>
            </div>
          </dl>
        )}
        {session?.readOnly && <Badge tone="warn">Read-only</Badge>}
      </div>
    </div>
  );
}

export function DemoStrip(): VNode | null {
  const { demoApi, readOnly } = useSession();
  const { submit } = useSubmit(() =>
    post('demoApi', { isUp: !demoApi?.isUp }).finally(announceChange),
  );
  if (!demoApi) return null;
  return (
    <div class="strip">
      <div>
        <p>
          <strong>Demo.</strong> A made-up shop on a local broker, with live workers. Nothing here
          reaches Azure.
        </p>
        <div class="row">
          <span role="status">
            The payment API is{' '}
            <Badge tone={demoApi.isUp ? 'good' : 'bad'}>{demoApi.isUp ? 'up' : 'down'}</Badge>
          </span>
          {!readOnly && (
            <button onClick={submit}>{demoApi.isUp ? 'Take it down' : 'Bring it up'}</button>
          )}
        </div>
      </div>
    </div>
  );
}

/** The jobs that are running, on every screen. */
export function JobStrips({ except }: { except?: string }): VNode {
  const { jobs, isCutOff } = useSession();
  const running = jobs?.filter(({ id, endedAt }) => !endedAt && id !== except && !isCutOff);
  return (
    <>
      {running?.map(({ id, action, done, preview }) => (
        <div key={id} class="strip">
          <div>
            <div class="row">
              <Busy>{WORDS[action].doing}</Busy>
              {figure(done)} of {figure(preview.count)}
            </div>
            <a href={addressOf('job', { id })}>Watch or stop it</a>
          </div>
        </div>
      ))}
    </>
  );
}
