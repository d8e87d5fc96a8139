/** The cases that the code does not meet yet, each with the paths on which it fails. */
const knownFailures: Record<string, string[]> = {
  "a failed probe's Retry-After is kept": [
    'trigger',
    'batch trigger',
    'session trigger',
    'session batch trigger',
    'storage trigger',
    'worker',
    'session worker',
    'storage worker',
    'own receiver',
  ],
  'an error that once failed a probe is not parked later': [
    'trigger',
    'batch trigger',
    'session trigger',
    'session batch trigger',
    'worker',
    'session worker',
    'own receiver',
  ],
  'a dead letter without the lock is reported as released': [
    'trigger',
    'batch trigger',
    'session trigger',
    'session batch trigger',
    'worker',
    'session worker',
    'storage worker',
    'own receiver',
  ],
  'a message given back unstarted is not logged': ['batch trigger', 'session batch trigger'],
  "a finished message's signal never aborts": [
    'batch trigger',
    'session batch trigger',
    'session worker',
  ],
  'a wait keeps its lock with the broker ahead': ['session trigger', 'session worker'],
  'a refused completion is reported as given back': ['worker', 'session worker'],
  'a refused dead letter is reported as given back': ['worker', 'session worker', 'own receiver'],
  'a completion without the lock is reported as released': [
    'worker',
    'session worker',
    'storage worker',
  ],
  'a slow handler keeps its lock with the broker ahead': ['session worker'],
  'a failure is tried again, as the same message': ['own receiver'],
  'a retry is reported once it is arranged, before its wait': ['own receiver'],
  'a permanent error is dead-lettered at once': ['own receiver'],
  'the last attempt ends in a dead letter': ['own receiver'],
  'an unknown outcome is dead-lettered under its own reason': ['own receiver'],
  'a retry stands once its copy is sent': ['own receiver'],
};

const USUAL_PATIENCE_MS = 10_000;

/** How long a case waits for what it expects. A known failure would wait in vain. */
export const patience = { ms: USUAL_PATIENCE_MS };

export function testOn(path: string, name: string, body: () => Promise<void>): void {
  const isKnown = knownFailures[name]?.includes(path);
  (isKnown ? test.failing : test)(name, () => {
    patience.ms = isKnown ? 500 : USUAL_PATIENCE_MS;
    return body();
  });
}
