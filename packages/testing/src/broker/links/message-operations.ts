import { amqp, entriesOf } from '../amqp/codec';
import { encodeMessage } from '../amqp/outgoing';
import { BrokerError } from '../errors';
import { KIB } from '../options';
import { bySequence, type Message } from '../store/message';
import { partitionOf, toWire } from '../store/partitions';
import type { Settlement } from '../store/settlement';
import type { ManagementCall } from './management-call';
import { applySettlement, deadLettered } from './outcome';
import type { Reply } from './requests';
import { batchLimitOf, send } from './sender';

const MAX_PEEK = 250;
const MAX_PEEK_BYTES = 256 * KIB;
const LONG = 0x81;
const TIMESTAMP = 0x83;

export function schedule(call: ManagementCall): Reply {
  const intake = call.state.namespace.intake(call.path);
  const messages = call.list('messages').map((entry) => entriesOf(entry).get('message')?.value);
  const bytes = messages.reduce((sum, message) => sum + message.length, 0);
  if (messages.length > 1) intake.checkSize('batch', bytes, batchLimitOf(intake));
  const sequenceNumbers = send(intake, messages, call.state).map(toWire);
  const body = { 'sequence-numbers': amqp().types.wrap_array(sequenceNumbers, LONG) };
  return { status: 200, body };
}

export function cancelScheduled(call: ManagementCall): Reply {
  call.state.namespace.intake(call.path).cancel(call.sequenceNumbers());
  return { status: 200 };
}

function peekable(call: ManagementCall, from: number, limit: number): Message[] {
  const { entity, queue, sessionId } = call;
  if (queue.sessions && sessionId !== undefined)
    return queue.sessions.find(sessionId)?.messages.from(from, limit) ?? [];
  const scheduled = queue === entity.queue ? entity.intake?.scheduled.from(from, limit) : [];
  return [...queue.messages.from(from, limit), ...(scheduled ?? [])]
    .sort(bySequence)
    .slice(0, limit);
}

/** One partition answers: the one that `from` names or the next that has messages, or else any. */
function fromOnePartition(call: ManagementCall, from: number, limit: number): Message[] {
  const ofAny =
    partitionOf(from) === 0 ? peekable(call, call.entity.partitions.startOfPeek(), limit) : [];
  const found = ofAny.length > 0 ? ofAny : peekable(call, from, limit);
  const partitions = found.map(({ sequenceNumber }) => partitionOf(sequenceNumber));
  return found.filter((_message, index) => partitions[index] === partitions[0]);
}

/** Large messages make a page short, but never empty. */
function pageOf(messages: Message[]): Message[] {
  let bytes = 0;
  return messages.filter(({ content }, index) => {
    bytes += content.size;
    return index === 0 || bytes <= MAX_PEEK_BYTES;
  });
}

export function peek(call: ManagementCall): Reply {
  if (call.entity.forwardsFrom(call.queue)) {
    const fault = 'it has auto-forwarding enabled';
    throw new BrokerError('InvalidOperation', `Cannot peek into '${call.queue.path}': ${fault}.`);
  }
  call.state.faults.throwIfRefused('peek', call.queue.path);
  const limit = Math.min(call.number('message-count'), MAX_PEEK);
  const search = call.entity.isPartitioned ? fromOnePartition : peekable;
  const found = pageOf(search(call, call.sequenceNumber('from-sequence-number'), limit));
  call.state.stats.peeks++;
  if (found.length === 0) return { status: 204 };
  return { status: 200, body: { messages: found.map((one) => ({ message: encodeMessage(one) })) } };
}

export function renewLocks(call: ManagementCall): Reply {
  const { queue, state } = call;
  state.faults.throwIfRefused('renew', queue.path);
  if (queue.sessions)
    throw new BrokerError('InvalidOperation', `In '${queue.path}', renew the session's lock.`);
  const expirations = call.lockTokens().map((token) => queue.renew(queue.lockedBy(token)));
  state.stats.renewals += expirations.length;
  return { status: 200, body: { expirations: amqp().types.wrap_array(expirations, TIMESTAMP) } };
}

export function receiveDeferred(call: ManagementCall): Reply {
  const { queue, state } = call;
  state.faults.throwIfRefused('receive', queue.path);
  const reachable = queue.sessions ? call.heldSession().messages : queue.messages;
  const found = call.sequenceNumbers().map((sequenceNumber) => {
    const message = reachable.get(sequenceNumber);
    if (message?.deferred && !message.lock) return message;
    throw new BrokerError(
      'MessageNotFound',
      `'${queue.path}' has no unlocked deferred message with sequence number ${sequenceNumber}.`,
    );
  });

  const messages: object[] = [];
  const deliver = (message: Message): void => {
    const { lock } = message;
    const token = lock && amqp().types.wrap_uuid(Buffer.from(lock.token, 'hex'));
    messages.push({ message: encodeMessage(message, lock?.until, token), 'lock-token': token });
  };
  const locks = call.number('receiver-settle-mode') === 1;
  for (const message of new Set(found)) queue.handOut(message, { locks, deliver });
  state.stats.deliveries += messages.length;
  return { status: 200, body: { messages } };
}

function settlementIn({ fields }: ManagementCall): Settlement {
  const properties = entriesOf(fields.get('properties-to-modify'));
  const status: unknown = fields.get('disposition-status')?.value;
  switch (status) {
    case 'completed':
      return { outcome: 'completed' };
    case 'abandoned':
      return { outcome: 'abandoned', properties };
    case 'defered': // The protocol's own spelling.
      return { outcome: 'deferred', properties };
    case 'suspended':
      return deadLettered(
        new Map([
          ...properties,
          ['DeadLetterReason', fields.get('deadletter-reason')],
          ['DeadLetterErrorDescription', fields.get('deadletter-description')],
        ]),
      );
    default:
      throw new BrokerError('ArgumentError', `'${status}' is not a disposition status.`);
  }
}

export function updateDisposition(call: ManagementCall): Reply {
  const settlement = settlementIn(call);
  for (const token of call.lockTokens()) applySettlement(call.queue, token, settlement, call.state);
  return { status: 200 };
}
