import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import { post } from '../client/api';
import { useSession } from '../client/session';
import { announceChange } from '../client/use-call';
import { useSubmit } from '../client/use-submit';
import { Dialog } from '../parts/dialog';
import { Choice, Tick } from '../parts/field';
import { Facts } from '../parts/layout';

export interface CircuitChange {
  change: 'isolate' | 'reset';
  name: string;
}

interface Props extends CircuitChange {
  /** Whether any message waits for a retry. */
  canHurry: boolean;
  onClose(): void;
}

const MINUTES = { 15: '15 minutes', 60: '1 hour', 240: '4 hours', never: 'Until it is reset' };

const EFFECTS = {
  isolate:
    'Every instance stops calling this dependency within seconds. Messages that need it wait, and spend no attempts.',
  reset:
    'Every instance calls this dependency again within seconds. If it still fails, the circuit opens again.',
};

export function CircuitDialog({ change, name, canHurry, onClose }: Props): VNode {
  const { account, propose } = useSession();
  const [minutes, setMinutes] = useState('never');
  const [thenHurry, setThenHurry] = useState(canHurry);
  const verb = change === 'isolate' ? 'Isolate' : 'Reset';
  const submission = useSubmit(async () => {
    if (change === 'reset') await post('reset', { name });
    else
      await post('isolate', {
        name,
        forMs: minutes === 'never' ? undefined : Number(minutes) * 60_000,
      });
    announceChange();
    onClose();
    if (change === 'reset' && thenHurry) propose({ action: 'hurry', selection: {} });
  });
  return (
    <Dialog
      title={`${verb} the circuit “${name}”?`}
      confirm={verb}
      submission={submission}
      onClose={onClose}
    >
      <p class="muted">{EFFECTS[change]}</p>
      <Facts
        facts={[
          ['Circuit', name],
          ['Storage account', account],
        ]}
      />
      {change === 'isolate' && (
        <Choice<string> label="For" choices={MINUTES} value={minutes} onValue={setMinutes} />
      )}
      {change === 'reset' && canHurry && (
        <Tick value={thenHurry} onValue={setThenHurry}>
          Then show the waiting retries that can be hurried
        </Tick>
      )}
    </Dialog>
  );
}
