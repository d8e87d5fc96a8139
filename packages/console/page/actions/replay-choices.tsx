import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import type { Intent } from '../../src/jobs/plan';
import { Field, Tick } from '../parts/field';

interface HeldBackProps {
  intent: Intent;
  left: Record<string, number>;
  onChange(change: Partial<Intent>): void;
}

/** The ways to send what a replay holds back. Each makes a new preview. */
export function HeldBack({ intent, left, onChange }: HeldBackProps): VNode {
  const [target, setTarget] = useState(intent.target ?? '');
  return (
    <>
      {Boolean(left.expired || intent.includeExpired) && (
        <Tick
          value={intent.includeExpired}
          onValue={(includeExpired) => onChange({ includeExpired })}
        >
          Also send those that are past their expiry
        </Tick>
      )}
      {Boolean(left.outcomeUnknown || intent.outcomeUnknown) && (
        <Tick
          value={intent.outcomeUnknown}
          onValue={(outcomeUnknown) => onChange({ outcomeUnknown })}
        >
          Send only those that may have taken effect. I have checked them, and know that a step in
          doubt runs again.
        </Tick>
      )}
      {Boolean(left.noTarget || intent.target) && (
        <div class="fields">
          <Field label="Send all to this queue instead" value={target} onValue={setTarget} />
          <button type="button" onClick={() => onChange({ target: target.trim() || undefined })}>
            Preview
          </button>
        </div>
      )}
    </>
  );
}

export interface Pace {
  ratePerSecond: string;
  canary: string;
}

export const PaceFields = ({ pace, onPace }: { pace: Pace; onPace(pace: Pace): void }): VNode => (
  <div class="fields">
    <Field
      label="Canary: how many go first"
      type="number"
      min={0}
      max={1000}
      required
      value={pace.canary}
      onValue={(canary) => onPace({ ...pace, canary })}
    />
    <Field
      label="Then, messages a second"
      type="number"
      min={0.01}
      step="any"
      required
      value={pace.ratePerSecond}
      onValue={(ratePerSecond) => onPace({ ...pace, ratePerSecond })}
    />
  </div>
);
