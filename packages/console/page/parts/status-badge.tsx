import type { VNode } from 'preact';

import { Badge, type Tone } from './layout';

const STATES = {
  archived: ['warn', 'Unresolved'],
  replayed: ['good', 'Replayed'],
  discarded: ['plain', 'Discarded'],
  running: ['plain', 'Running'],
  stopping: ['plain', 'Stopping'],
  unfinished: ['warn', 'Unfinished'],
  finished: ['good', 'Finished'],
  stopped: ['warn', 'Stopped'],
  failed: ['bad', 'Failed'],
  'in-doubt': ['bad', 'In doubt'],
  'result-lost': ['warn', 'Finished, result lost'],
} satisfies Record<string, [Tone, string]>;

/** The state of a record, a step, a job or a run. */
export function StatusBadge({ state }: { state: keyof typeof STATES }): VNode {
  const [tone, label] = STATES[state];
  return <Badge tone={tone}>{label}</Badge>;
}
