import { drainDeadLetters, type Archive } from 'holdfast/dlq';

import { queueOfDeadLetters } from '../archive/dead-letters';
import type { BrokerProcess } from '../harness/broker';

/** `INCIDENT_SCALE=0.1` tries the suite at a tenth of its sizes. */
export const scaled = (count: number): number =>
  Math.round(count * Number(process.env.INCIDENT_SCALE ?? 1));

/** Drains this many dead letters of one new queue into the archive, and gives the queue's name. */
export async function fill(
  archive: Archive,
  broker: BrokerProcess,
  count: number,
): Promise<string> {
  const queueName = await queueOfDeadLetters(broker, count);
  await drainDeadLetters({ connection: broker.connectionString, queueName, archive, alerts() {} });
  return queueName;
}
