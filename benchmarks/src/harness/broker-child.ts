// The other end of `startBrokerProcess`.
import {
  startLocalBroker,
  type LocalBroker,
  type LocalBrokerOptions,
  type Refusal,
} from 'holdfast/testing';

import type { Call, Result } from './broker';

let broker: LocalBroker;
const refusals: { dispose(): void }[] = [];

async function run({ method, args }: Call): Promise<unknown> {
  switch (method) {
    case 'start':
      broker = await startLocalBroker(args[0] as LocalBrokerOptions);
      return broker.connectionString;
    case 'refuse':
      return refusals.push(broker.refuse(args[0] as Refusal)) - 1;
    case 'dispose':
      return refusals[args[0] as number]?.dispose();
    default:
      return Reflect.apply(broker[method], broker, args);
  }
}

process.on('message', async (call: Call) => {
  const result: Result = await run(call).then(
    (value) => ({ id: call.id, value }),
    (error: Error) => ({ id: call.id, error: error.message }),
  );
  if (process.connected) process.send?.(result);
});

// Also when the parent dies, so that no broker is left behind.
process.on('disconnect', () => void broker?.close());
