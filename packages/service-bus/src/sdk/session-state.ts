import type { ServiceBusSessionReceiver } from '@azure/service-bus';

import { rheaUnder } from './shapes';

/**
 * The broker keeps a session for as long as it has a state, and only an AMQP null removes that.
 * The SDK would store `null` as four letters, but passes a Buffer on for rhea to encode.
 */
export function clearSessionState(
  receiver: ServiceBusSessionReceiver,
  options: Parameters<ServiceBusSessionReceiver['setSessionState']>[1],
): Promise<void> {
  const { types } = rheaUnder(receiver);
  const amqpNull = Object.assign(Buffer.alloc(0), { toRheaTyped: () => types.Null() });
  return receiver.setSessionState(amqpNull, options);
}
