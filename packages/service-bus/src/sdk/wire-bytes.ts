import type { ServiceBusReceivedMessage, ServiceBusReceiver } from '@azure/service-bus';
import { HoldfastError } from '@holdfast/core';
import type { Message } from 'rhea';

import { decodeAny } from './decode';
import { inOwnTurn } from './settlement-gate';
import { requireShape, rheaUnder } from './shapes';

/*
 * The SDK hands over only what rhea decoded, which has lost types, digits and even map entries.
 * So rhea's decoder is wrapped to leave each message's bytes on its annotations. Every receiver and
 * peek passes those on, symbols included, and no encoder sends a symbol.
 */

export type SdkMessage = ServiceBusReceivedMessage;
export type AnnotatedMessage = SdkMessage['_rawAmqpMessage'];

const WIRE_BYTES = Symbol.for('holdfast.wireBytes');

type Annotations = { [WIRE_BYTES]?: Buffer } | undefined;

const wrapped = new WeakSet<object>();

/** From now on, messages keep their bytes: those of this client or receiver, and all that share its rhea. */
export function keepWireBytes(sdkObject: object): void {
  const { message } = rheaUnder(sdkObject);
  if (wrapped.has(message)) return;
  wrapped.add(message);
  const { decode } = message;
  message.decode = (bytes) => {
    const decoded = decodeAny(bytes, decode);
    const annotations = decoded.message_annotations as Annotations;
    if (annotations) annotations[WIRE_BYTES] = bytes;
    return decoded;
  };
}

export const bytesOfDecoded = (decoded: Message): Buffer | undefined =>
  (decoded.message_annotations as Annotations)?.[WIRE_BYTES];

/** The message's sections as the SDK decoded them. */
export const annotatedOf = (message: SdkMessage): AnnotatedMessage => message._rawAmqpMessage;

export function isLockedMessage(value: unknown): boolean {
  const message = value as Partial<SdkMessage> | null;
  return Boolean(message?._rawAmqpMessage && message.lockToken);
}

/** Nothing for a message that arrived before `keepWireBytes`. */
export const wireBytesOf = (message: SdkMessage): Buffer | undefined =>
  (annotatedOf(message).messageAnnotations as Annotations)?.[WIRE_BYTES];

const fromUsers = new WeakSet<SdkMessage>();

/** Whether a user's code has held the message, and so may have changed what the SDK decoded. */
export const isFromUser = (message: SdkMessage): boolean => fromUsers.has(message);

interface WithPeekPosition {
  _context: { getManagementClient(path: string): { _lastPeekedSequenceNumber: unknown } };
}

/** Peeks at one message, and leaves the position from which the user's own peeks go on. */
async function peekAt(
  receiver: ServiceBusReceiver,
  { sequenceNumber }: SdkMessage,
): Promise<SdkMessage | undefined> {
  const { _context: context } = receiver as unknown as WithPeekPosition;
  requireShape('context', context, { getManagementClient: 'function' }, context);
  const management = context.getManagementClient(receiver.entityPath);
  requireShape('managementClient', management, { _lastPeekedSequenceNumber: 'object' }, context);

  const position = management._lastPeekedSequenceNumber;
  const [peeked] = await receiver.peekMessages(1, { fromSequenceNumber: sequenceNumber });
  management._lastPeekedSequenceNumber = position;
  return String(peeked?.sequenceNumber) === String(sequenceNumber) ? peeked : undefined;
}

/**
 * Makes a message from a user's own receiver fit to be copied. The first ones arrive before holdfast
 * has seen that receiver, so their bytes are fetched by a peek. If that fails, the message is
 * abandoned, and has its bytes when it comes again.
 */
export async function fetchWireBytes(ownReceiver: object, message: SdkMessage): Promise<void> {
  fromUsers.add(message);
  if (wireBytesOf(message)) return;
  const receiver = ownReceiver as ServiceBusReceiver;
  keepWireBytes(receiver);
  let cause: unknown;
  const peeked = await peekAt(receiver, message).catch((error: unknown) => void (cause = error));
  const bytes = peeked && wireBytesOf(peeked);
  if (bytes) {
    Object.assign((annotatedOf(message).messageAnnotations ??= {}), { [WIRE_BYTES]: bytes });
    return;
  }
  await inOwnTurn(() => receiver.abandonMessage(message));
  throw new HoldfastError(
    `Message ${String(message.sequenceNumber)} of "${receiver.entityPath}" could not be read again for an exact copy, so it was abandoned. It can be rescheduled when it returns.`,
    { cause },
  );
}
