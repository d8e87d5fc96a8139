import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';

import type { Failure } from '../client/api';
import { SessionContext } from '../client/session';
import type { Loading } from '../client/use-call';
import { printableLines } from './text';

const ADVICE: Partial<Record<Failure['kind'], string>> = {
  stopped:
    'Nothing is lost. Run "holdfast console" again, and open the address that it prints. Runs shows what had been done.',
  token: 'Open the address that "holdfast console" printed in its terminal.',
  rights:
    'Check the name, and the key or role. Reading dead letters needs Listen, replaying needs Send, and listing entities needs Manage. The archive needs Storage Table Data Contributor.',
  unreachable: 'Check the network or the VPN, and try again.',
  'no-account': 'Start the console again with --storage, or set HOLDFAST_STORAGE.',
  'no-namespace': 'Start the console again with --connection, or set HOLDFAST_SERVICE_BUS.',
  'not-found': 'It may have been moved or deleted since. The overview shows what there is now.',
  failed: 'Try again. If it fails again, "holdfast doctor" checks the set-up.',
  busy: 'Close other tabs of the console, and try again.',
};

/** The same request would be refused again. */
const LASTING: Failure['kind'][] = ['invalid', 'gone', 'read-only', 'no-account', 'no-namespace'];

interface NoticeProps {
  tone?: 'bad' | 'warn' | 'good' | 'plain';
  children: ComponentChildren;
}

export const Notice = ({ tone = 'plain', children }: NoticeProps): VNode => (
  <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
    {children}
  </div>
);

export function Failed({ failure, retry }: { failure: Failure; retry?: () => void }): VNode {
  return (
    <Notice tone="bad">
      <div>
        <strong>{printableLines(failure.message)}</strong>
        {ADVICE[failure.kind] && <p>{ADVICE[failure.kind]}</p>}
      </div>
      {retry && !LASTING.includes(failure.kind) && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </Notice>
  );
}

export const Busy = ({ children }: { children: ComponentChildren }): VNode => (
  <span class="busy" role="status">
    {children}
  </span>
);

export function Empty({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

interface LoadedProps<Data> {
  from: Loading<Data>;
  /** What is being read, as in "Reading the archive…". */
  what: string;
  children(data: Data): ComponentChildren;
}

/** What was read before a failure stays in view, under the failure. */
export function Loaded<Data>({ from, what, children }: LoadedProps<Data>): VNode {
  const { data, failure, reload } = from;
  const isCutOff = useContext(SessionContext)?.isCutOff;
  return (
    <>
      {failure && !isCutOff && <Failed failure={failure} retry={reload} />}
      {data !== undefined && children(data)}
      {data === undefined && !failure && (
        <div class="empty">
          <Busy>Reading {what}…</Busy>
        </div>
      )}
    </>
  );
}
