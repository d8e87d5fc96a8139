import { systemRuntime } from '@holdfast/core';
import { Lease } from '@holdfast/recovery';

/** A message on a transport that only records what it is asked to do. */
export function receivedOf(body, delivery = {}, { clock } = systemRuntime) {
  const settlements = [];
  return {
    delivery: {
      system: 'servicebus',
      source: 'orders',
      messageId: 'o-1',
      correlationId: 'c-1',
      deliveryCount: 1,
      properties: {},
      body: Buffer.from(body),
      history: { attempt: 1 },
      clockSkewMs: 0,
      view: () => ({ messageId: 'o-1', subject: 'order' }),
      ...delivery,
    },
    lease: new Lease({ timeLeftMs: () => Infinity, wait: async () => true }, clock),
    redelivery: { arrange: async () => ({ result: 'copied' }) },
    settle: async (settlement) => void settlements.push(settlement),
    isLockLost: () => false,
    settlements,
  };
}
