// The entry points that no other suite times.
import { startAzurite } from '@holdfast/test-support/azurite';

import { startBrokerProcess } from '../harness/broker';
import type { Row } from '../harness/report';
import { archiveShapeRows } from './archive-shapes';
import { commandRows } from './commands';
import { sessionRow } from './sessions';
import { storageQueueRow } from './storage-queue';
import { triggerRow } from './trigger';

export async function run(): Promise<Row[]> {
  const [broker, azurite] = await Promise.all([
    startBrokerProcess({ latencyMs: 5 }),
    startAzurite(),
  ]);
  try {
    return [
      await sessionRow(broker, 1_000, 1),
      await sessionRow(broker, 50, 100),
      // The test host fetches one message a round trip, so latency hides most of a trigger's cost.
      await triggerRow(broker, 'one', 400, 5),
      await triggerRow(broker, 'many', 10_000, 5),
      await triggerRow(broker, 'one', 3_000, 0),
      await triggerRow(broker, 'many', 10_000, 0),
      await storageQueueRow(azurite.connectionString, 1_000, 5),
      await storageQueueRow(azurite.connectionString, 1_000, 0),
      ...(await archiveShapeRows(broker)),
      ...(await commandRows(broker)),
    ];
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}
