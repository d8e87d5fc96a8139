import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import type { Intent } from '../../src/jobs/plan';
import { Field, Tick } from '../parts/field';

interface ChoicesProps {
  intent: Intent;
  left: Record<string, number>;
  onChange(change: Partial<Intent>): void;
}

/** What a replay sends, and where. Each change makes a new preview. */
export function ReplayChoices({ intent, left, onChange }: ChoicesProps): VNode {
  const [isOpen, setOpen] = useState(false);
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
      {Boolean(left.unknownKey || intent.includeUnknownKey) && (
        <Tick
          value={intent.includeUnknownKey}
          onValue={(includeUnknownKey) => onChange({ includeUnknownKey })}
        >
          Send those too: the handler has no idempotencyKey that reads an edited field
        </Tick>
      )}
      {Boolean(left.outcomeUnknown || intent.outcomeUnknown) && (
        <Tick
          value={intent.outcomeUnknown}
          onValue={(outcomeUnknown) => onChange({ outcomeUnknown })}
        >
          Send only those that may have taken effect. I have checked them. Finished steps are
          skipped, and a step that is still in doubt runs again.
        </Tick>
      )}
      <details
        open={isOpen || Boolean(left.noTarget)}
        onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      >
        <summary>More options</summary>
        <div class="stack">
          <Field
            label="Send all to this queue instead"
            value={intent.target ?? ''}
            onValue={(name) => onChange({ target: name.trim() || undefined })}
          />
          <Tick
            value={intent.keepMessageId}
            onValue={(keepMessageId) => onChange({ keepMessageId })}
          >
            Keep each message's original id, for a consumer that does not use holdfast
          </Tick>
        </div>
      </details>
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
