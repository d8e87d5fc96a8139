import type { ReceiveMessagesOptions, ServiceBusReceiver } from '@azure/service-bus';

import { BATCHER, requireShape, unsupportedSdk, type Shape } from './shapes';
import { wireBytesOf, type SdkMessage } from './wire-bytes';

/*
 * When its wait is over, the SDK asks the broker to end the batch, and closes the link unless the
 * answer comes within 200 ms. A distant or busy broker often takes longer. A session is then lost
 * with its message in our hands, and a queue's messages need a request each to be settled. No
 * option changes that time, so this file sets a field that the SDK's types do not show.
 */

export const DRAIN_WITHIN_MS = 5_000;

interface Batcher {
  _batchingReceiverLite: { _drainTimeoutInMs: number };
}

const MESSAGE: Shape = {
  'delivery.link.is_open': 'function',
  'delivery.remote_settled': 'boolean',
  '_rawAmqpMessage.messageAnnotations': 'object',
};

function withShapeChecked(messages: SdkMessage[]): SdkMessage[] {
  const [first] = messages;
  if (!first) return messages;
  requireShape('message', first, MESSAGE);
  if (!wireBytesOf(first)) throw unsupportedSdk("a received message's encoded form");
  return messages;
}

/** The part of a receiver that holds its link. A plain receiver has one from its first receive on. */
export function batcherOf<Hidden>(receiver: object): Hidden | undefined {
  const hidden = receiver as { _batchingReceiver?: Hidden; _messageSession?: Hidden };
  return hidden._batchingReceiver ?? hidden._messageSession;
}

/** `receiveMessages` for a leased client, with time for a slow broker to end the batch. */
export function receiveBatch(
  receiver: Pick<ServiceBusReceiver, 'receiveMessages'>,
  count: number,
  options: ReceiveMessagesOptions,
): Promise<SdkMessage[]> {
  const receiving = receiver.receiveMessages(count, options);
  const batcher = batcherOf<Batcher>(receiver);
  try {
    requireShape('batchingReceiver', batcher, BATCHER);
  } catch (error) {
    // A receiver that is closed makes no batcher, and its own error says so.
    return receiving.then(() => Promise.reject(error));
  }
  batcher!._batchingReceiverLite._drainTimeoutInMs = DRAIN_WITHIN_MS;
  return receiving.then(withShapeChecked);
}
