// Replays one table without a limit on the rate, as it is or patched, and prints what that cost.
import { createRequire } from 'node:module';
import path from 'node:path';

import * as current from 'holdfast/dlq';

import { CostMeter } from './cost';

async function main([job, connection = '', storage = '', release]: string[]): Promise<void> {
  const { replay, tableArchive } = release
    ? (createRequire(path.resolve(release, 'package.json'))('holdfast/dlq') as typeof current)
    : current;
  const archive = tableArchive({ connection: storage, tableName: 'letters' });
  await archive.list().next();
  const meter = new CostMeter();
  const edit: Partial<current.ReplayOptions> = {
    patch: { note: 'mended' },
    includeUnknownKey: true,
    onProgress: ({ sent }) => meter.sample(sent),
  };
  const { sent } = await replay({
    connection,
    archive,
    canary: 0,
    includeExpired: true,
    ratePerSecond: 1_000_000,
    ...(job === 'edit' && edit),
  });
  console.log(JSON.stringify(meter.end(sent)));
}

void main(process.argv.slice(2));
