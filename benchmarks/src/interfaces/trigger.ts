import { randomUUID } from 'node:crypto';

import { serviceBusQueue } from 'holdfast/functions';
import { startTestHost } from 'holdfast/testing';

import type { BrokerProcess } from '../harness/broker';
import type { Row } from '../harness/report';
import { latencyText, leftIn, perSecond, compare, sendAll, type Contender } from './compare';

type Cardinality = 'one' | 'many';
type Register = (options: {
  connection: string;
  queueName: string;
  cardinality: Cardinality;
  handler(): void;
}) => unknown;

const holdfast: Register = (options) => serviceBusQueue('f', options);
// Loaded late, since the library looks for its host when it is first used.
const plain: Register = async (options) =>
  (require('@azure/functions') as typeof import('@azure/functions')).app.serviceBusQueue(
    'f',
    options,
  );

export function triggerRow(
  broker: BrokerProcess,
  cardinality: Cardinality,
  count: number,
  latencyMs: number,
): Promise<Row> {
  const contender =
    (register: Register): Contender =>
    async () => {
      const queueName = randomUUID();
      await broker.createQueue(queueName);
      await sendAll(
        broker,
        queueName,
        Array.from({ length: count }, (_, id) => ({ body: { id } })),
      );
      await broker.setLatency(latencyMs);
      const start = async (): Promise<() => Promise<void>> => {
        const host = await startTestHost({
          settings: { Bus: broker.connectionString },
          load: () => register({ connection: 'Bus', queueName, cardinality, handler() {} }),
        });
        return () => host.stop();
      };
      return perSecond(count, start, () => leftIn(broker, queueName));
    };
  const name = `Trigger on the test host, ${cardinality === 'one' ? 'single messages' : 'batches'}, ${latencyText(latencyMs)}`;
  return compare(name, contender(holdfast), 'a plain trigger', contender(plain), 0.9);
}
