import type { EventEmitter } from 'node:events';

import { DisconnectedError } from '@holdfast/connections';

import type { SdkMessage } from './codec/sdk';

// The SDK's public types say nothing of a message's link. This file is the one place that looks.
interface WithDelivery {
  delivery?: { remote_settled?: boolean; link?: { is_open(): boolean; connection: EventEmitter } };
}

/** False once the link that brought the message has gone, even if the SDK has opened another. */
export function isLinkOpen(message: SdkMessage): boolean {
  return (message as WithDelivery).delivery?.link?.is_open() ?? true;
}

/** Whether the broker answered a settlement on the link, which frees the message's slot there. */
export function isSlotFree(message: SdkMessage): boolean {
  return (message as WithDelivery).delivery?.remote_settled ?? true;
}

/** The same message, which the SDK will settle by its lock token instead of on its link. */
export function withoutLink(message: SdkMessage): SdkMessage {
  return { ...message, delivery: {} } as SdkMessage;
}

type Reject = (error: Error) => void;

const unanswered = new WeakMap<EventEmitter, Set<Reject>>();

function unansweredOn(connection: EventEmitter): Set<Reject> {
  const known = unanswered.get(connection);
  if (known) return known;
  const calls = new Set<Reject>();
  unanswered.set(connection, calls);
  connection.once('disconnected', () => {
    for (const reject of calls) reject(new DisconnectedError());
  });
  return calls;
}

/** Rejects as soon as the message's connection drops. The SDK would wait for up to a minute. */
export function whileConnected(message: SdkMessage, answer: Promise<void>): Promise<void> {
  const connection = (message as WithDelivery).delivery?.link?.connection;
  if (!connection) return answer;
  const calls = unansweredOn(connection);
  return new Promise((resolve, reject) => {
    calls.add(reject);
    void answer.then(resolve, reject).then(() => calls.delete(reject));
  });
}
