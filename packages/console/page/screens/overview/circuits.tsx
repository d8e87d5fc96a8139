import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import { CircuitDialog, type CircuitChange } from '../../actions/circuit-dialog';
import { useSession } from '../../client/session';
import { Badge, Card, type Tone } from '../../parts/layout';
import { Table } from '../../parts/table';
import { printableLines } from '../../parts/text';
import { Ago } from '../../parts/time';
import type { Circuit } from './status';

const STATES: Record<Circuit['state'], [Tone, string]> = {
  closed: ['good', 'Closed: calls flow'],
  open: ['bad', 'Open: calls held'],
  'half-open': ['bad', 'Half-open: probing'],
  isolated: ['warn', 'Isolated by an operator'],
  unreadable: ['warn', 'Unreadable'],
};

function nextOf({ state, until }: Circuit): VNode | undefined {
  if (!until || state === 'half-open') return undefined;
  return (
    <>
      {state === 'isolated' ? 'Closes' : 'Probe'} <Ago time={until} />
    </>
  );
}

export function Circuits({
  circuits,
  canHurry,
}: {
  circuits: Circuit[];
  canHurry: boolean;
}): VNode {
  const { readOnly } = useSession();
  const [asked, ask] = useState<CircuitChange>();
  const button = (change: CircuitChange['change'], label: string, name: string): VNode => (
    <button onClick={() => ask({ change, name })}>
      {label}
      <span class="unseen"> {name}</span>…
    </button>
  );
  return (
    <Card title="Circuits" aside="Shared by every instance">
      {circuits.length === 0 ? (
        <p class="muted">No shared circuit has ever opened or been isolated in this account.</p>
      ) : (
        <Table
          rows={circuits}
          keyOf={({ name }) => name}
          columns={[
            {
              title: 'Dependency',
              cell: ({ name }) => <span class="name">{printableLines(name)}</span>,
            },
            {
              title: 'State',
              cell: ({ state }) => <Badge tone={STATES[state][0]}>{STATES[state][1]}</Badge>,
            },
            { title: 'Since', cell: ({ since }) => since && <Ago time={since} /> },
            {
              title: 'Cause',
              kind: 'wide',
              cell: ({ cause = '' }) => (
                <span class="muted" title={cause}>
                  {printableLines(cause)}
                </span>
              ),
            },
            { title: 'Next', cell: nextOf },
            !readOnly && {
              title: 'Actions',
              kind: 'actions',
              cell: ({ name, state }) => (
                <>
                  {state !== 'isolated' && button('isolate', 'Isolate', name)}
                  {state !== 'closed' && button('reset', 'Reset', name)}
                </>
              ),
            },
          ]}
        />
      )}
      {asked && <CircuitDialog {...asked} canHurry={canHurry} onClose={() => ask(undefined)} />}
    </Card>
  );
}
