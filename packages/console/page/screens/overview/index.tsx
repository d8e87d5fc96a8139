import type { VNode } from 'preact';

import { useSession } from '../../client/session';
import { useRead } from '../../client/use-call';
import { Page } from '../../parts/layout';
import { Problems } from '../../parts/listing';
import { Busy, Loaded, Notice } from '../../parts/states';
import { Circuits } from './circuits';
import { Entities } from './entities';
import { NextSteps } from './next-steps';
import { amountText, sumOf, type Status } from './status';

// Each reading peeks at dead letters, which a namespace counts against its throughput.
const READ_EVERY_MS = 15_000;
const IN_DEMO_EVERY_MS = 2_000;

const isIncomplete = ({ problems, entities }: Status): boolean =>
  problems.length > 0 || entities.some((entity) => entity.problems.length > 0);

/** It reports no failures only once everything has been read. */
function headlineOf(status: Status | undefined, isWhole: boolean): string {
  if (!status) return 'Overview';
  const { entities, circuits = [] } = status;
  const failed = sumOf(entities, 'dead', 'archived');
  const down = circuits.filter(({ state }) => state === 'open' || state === 'half-open');
  const parts = [];
  if (down.length > 0)
    parts.push(
      down.length === 1
        ? `“${down[0]?.name}” is failing`
        : `${down.length} dependencies are failing`,
    );
  if (failed.count > 0)
    parts.push(`${amountText(failed, 'failed message needs', 'failed messages need')} attention`);
  if (parts.length > 0) return parts.join(', and ');
  if (isIncomplete(status)) return 'Not everything could be read';
  return isWhole ? 'No failed message needs attention' : 'Overview';
}

export function OverviewScreen(): VNode {
  const { demoApi, isWholeNamespace, hasArchive } = useSession();
  const status = useRead(
    'status',
    {},
    { againMs: () => (demoApi ? IN_DEMO_EVERY_MS : READ_EVERY_MS) },
  );
  const { data, isLoading, failure, reload } = status;
  const aside = (
    <>
      {isLoading && data && <Busy>Counting…</Busy>}
      <button onClick={reload}>Refresh</button>
    </>
  );
  return (
    <Page
      title={headlineOf(data, !failure && status.isWhole === true)}
      tab="Overview"
      aside={aside}
    >
      <Loaded from={status} what="the namespace">
        {(found) => (
          <>
            <Problems problems={found.problems} />
            {isIncomplete(found) && (
              <Notice>
                The counts below may be too low. Check the names, the network and the rights of the
                key or role, and refresh. "holdfast doctor" checks the set-up.
              </Notice>
            )}
            {!hasArchive && (
              <Notice>
                There is no storage account, so archived messages and circuits are not shown. Start
                the console with --storage to have them.
              </Notice>
            )}
            {found.isArchiveMissing && (
              <Notice>
                This account has no archive table. Either nothing has been archived yet, or
                --storage or --table is wrong.
              </Notice>
            )}
            <NextSteps status={found} />
            <Entities entities={found.entities} />
            {found.circuits && (
              <Circuits
                circuits={found.circuits}
                canHurry={isWholeNamespace && sumOf(found.entities, 'waiting').count > 0}
              />
            )}
          </>
        )}
      </Loaded>
      {failure?.kind === 'invalid' && isWholeNamespace && (
        <Notice>
          To name them, start the console again with --source for each, as in "holdfast console
          --source orders".
        </Notice>
      )}
    </Page>
  );
}
