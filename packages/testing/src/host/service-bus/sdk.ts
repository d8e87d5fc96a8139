// The host's own use of the Service Bus SDK. It shares no code with holdfast's transports, whose
// retries and repairs would hide from a test what a trigger fails to do for itself.

import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';

import type {
  DeadLetterOptions,
  ReceiveMessagesOptions,
  ServiceBusReceivedMessage,
  ServiceBusReceiver,
} from '@azure/service-bus';
import { decodeAny } from '@holdfast/service-bus';
import type { Message as DecodedMessage } from 'rhea';

export type Message = ServiceBusReceivedMessage;

export type Settlement =
  | { type: 'complete' | 'abandon' }
  | { type: 'dead-letter'; reason?: string; description?: string; properties: object };

export const RECEIVER_OPTIONS = {
  skipParsingBodyAsJson: true,
  skipConvertingDate: true,
  maxAutoLockRenewalDurationInMs: 0,
} as const;

interface Rhea {
  message: { decode(bytes: Buffer): DecodedMessage };
  types: {
    Reader: new (bytes: Buffer) => { read(): unknown };
    unwrap(value: unknown): unknown;
  };
}

/** The copy of rhea that the SDK decodes with. */
export const sdkRhea = (): Rhea =>
  createRequire(require.resolve('@azure/service-bus'))('rhea-promise') as Rhea;

/** After its own retries, the SDK throws all their errors in one. */
export function codeOf(error: unknown): string | undefined {
  const { code, errors } = error as { code?: string; errors?: unknown[] };
  return errors?.length ? codeOf(errors.at(-1)) : code;
}

// The SDK keeps the annotations object that rhea made, so it identifies the bytes it came from.
let wireBytes: WeakMap<object, Buffer> | undefined;

// Never undone, since other code may have wrapped `decode` since.
function recordWireBytes(): void {
  if (wireBytes) return;
  const recorded = (wireBytes = new WeakMap());
  const { message } = sdkRhea();
  const { decode } = message;
  message.decode = (bytes) => {
    // The real host does not use rhea, and so reads the messages that rhea fails on.
    const decoded = decodeAny(bytes, decode);
    if (decoded.message_annotations) recorded.set(decoded.message_annotations, bytes);
    return decoded;
  };
}

/** A message from `receive` as the broker sent it. The SDK's reading loses AMQP types that the real host keeps. */
export const wireBytesOf = (message: Message): Buffer =>
  wireBytes?.get(message._rawAmqpMessage.messageAnnotations ?? {}) as Buffer;

const DRAIN_TIMEOUT_MS = 5_000;

type Batcher = { _batchingReceiverLite: { _drainTimeoutInMs: number } };

export function receive(
  receiver: ServiceBusReceiver,
  count: number,
  options: ReceiveMessagesOptions,
): Promise<Message[]> {
  recordWireBytes();
  const receiving = receiver.receiveMessages(count, options);
  // The SDK closes the link unless a short batch ends within 200 ms, which a busy test machine can miss.
  const hidden = receiver as { _batchingReceiver?: Batcher; _messageSession?: Batcher };
  const batcher = hidden._batchingReceiver ?? hidden._messageSession;
  if (batcher) batcher._batchingReceiverLite._drainTimeoutInMs = DRAIN_TIMEOUT_MS;
  return receiving;
}

const triedOnLink = new WeakSet<Message>();

/** A link takes one settlement of a message, and none once it has closed. Any other goes by lock token. */
function onLinkOrByToken(message: Message): Message {
  const { link } = (message as Message & { delivery: { link: { is_open(): boolean } } }).delivery;
  const canUseLink = link.is_open() && !triedOnLink.has(message);
  triedOnLink.add(message);
  return canUseLink ? message : ({ ...message, delivery: {} } as Message);
}

/** Makes one attempt, with exactly what it is given. */
export async function settle(
  receiver: ServiceBusReceiver,
  received: Message,
  settlement: Settlement,
): Promise<void> {
  // rhea gives neighbouring messages that are settled in one tick the first one's outcome.
  await setImmediate();
  const message = onLinkOrByToken(received);
  if (settlement.type === 'complete') return receiver.completeMessage(message);
  if (settlement.type !== 'dead-letter') return receiver.abandonMessage(message);
  const options = {
    ...settlement.properties,
    deadLetterReason: settlement.reason || undefined,
    deadLetterErrorDescription: settlement.description || undefined,
  } as DeadLetterOptions;
  // The SDK's types demand both texts, but it sends an absent one as nothing.
  return receiver.deadLetterMessage(message, { ...options });
}
