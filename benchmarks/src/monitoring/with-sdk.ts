// Preloaded into a worker's process: spans, metrics and health checks.
import { instrument, startHealthChecks } from 'holdfast/monitoring';

import { startSdk } from './sdk';

const sdk = startSdk();
instrument();
startHealthChecks();

// With two copies of the API nothing is recorded, and telemetry would seem free.
process.on('exit', () => {
  if (sdk.exportedSpans() === 0) console.error('No span was exported: the SDK figures are void.');
});
