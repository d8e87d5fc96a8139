import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import { post, type Output } from '../../client/api';
import { useSession } from '../../client/session';
import { announceChange } from '../../client/use-call';
import { useSubmit } from '../../client/use-submit';
import { Dialog } from '../../parts/dialog';
import { Field } from '../../parts/field';
import { Card, Facts } from '../../parts/layout';
import { Notice } from '../../parts/states';
import { StatusBadge } from '../../parts/status-badge';
import { Table } from '../../parts/table';
import { printableLines } from '../../parts/text';

type Shown = Output<'record'>;
type Step = Shown['steps'][number];

function FinishDialog({
  record,
  step,
  onClose,
}: {
  record: Shown;
  step: Step;
  onClose(): void;
}): VNode {
  const { account } = useSession();
  const [result, setResult] = useState('');
  const [why, setWhy] = useState('');
  const submission = useSubmit(async () => {
    await post('finishStep', {
      id: step.id,
      result: result.trim() || undefined,
      why: why.trim() || undefined,
    });
    announceChange();
    onClose();
  });
  return (
    <Dialog
      title="Mark this step as finished?"
      confirm="Mark as finished"
      submission={submission}
      onClose={onClose}
    >
      <p class="muted">
        Do this only if you have seen that it took effect. A replay then skips it, and goes on from
        the next step.
      </p>
      <Facts
        facts={[
          ['Step', step.name],
          ['Message', record.messageId],
          ['Storage account', account],
        ]}
      />
      <Field
        label="Its result as JSON, if later steps need one"
        placeholder={'"charge-1042"'}
        value={result}
        onValue={setResult}
      />
      <Field label="Why, for the record (optional)" value={why} onValue={setWhy} />
    </Dialog>
  );
}

export function StepsCard({ record }: { record: Shown }): VNode {
  const { readOnly } = useSession();
  const [finishing, setFinishing] = useState<Step>();
  const { steps } = record;
  return (
    <Card title="Steps" aside="A finished step does not run again">
      {steps.some(({ state }) => state === 'in-doubt') && (
        <Notice tone="warn">
          Ask the API whether the step in doubt took effect. If it did, mark it as finished. Then
          replay, which runs a step that is still in doubt.
        </Notice>
      )}
      <Table
        rows={steps}
        keyOf={({ id }) => id}
        columns={[
          { title: 'Step', cell: ({ name }) => <span class="name">{printableLines(name)}</span> },
          { title: 'State', cell: ({ state }) => <StatusBadge state={state} /> },
          {
            title: 'Problem',
            kind: 'wide',
            cell: ({ problem = '' }) => <span class="muted wrap">{printableLines(problem)}</span>,
          },
          !readOnly && {
            title: 'Actions',
            kind: 'actions',
            cell: (step) =>
              (step.state === 'in-doubt' || step.state === 'result-lost') && (
                <button onClick={() => setFinishing(step)}>It took effect…</button>
              ),
          },
        ]}
      />
      {finishing && (
        <FinishDialog record={record} step={finishing} onClose={() => setFinishing(undefined)} />
      )}
    </Card>
  );
}
