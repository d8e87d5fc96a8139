import { is } from '@holdfast/core';
import { copyOf, sourceOfCounters, type BrokerMessage } from '@holdfast/service-bus';

/** What is kept of the first delivery. Times are in UTC, written without a zone as the host writes them. */
export interface OriginalBindingData {
  messageId?: string;
  enqueuedTimeUtc?: string;
  expiresAtUtc?: string;
}

/** The body that azure-functions-servicebus-retries gives a copy. */
interface Wrapper {
  message?: unknown;
  originalBindingData: OriginalBindingData;
  publishCount: number;
}

const NEVER = '9999-12-31T23:59:59.999';
const WRAPPER_KEYS = ['message', 'originalBindingData', 'publishCount'];

/** As a plain trigger reads a body. */
export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const hostTime = (time: Date | undefined): string =>
  time?.toISOString().slice(0, -1) ?? NEVER;

function timeOf(text: unknown): number | undefined {
  if (typeof text !== 'string' || text.startsWith('9999')) return undefined;
  return Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(text) ? text : `${text}Z`) || undefined;
}

function wrapperIn(body: Buffer): Wrapper | undefined {
  if (!body.includes('"originalBindingData"')) return undefined;
  const parsed = jsonOrText(body.toString()) as Wrapper;
  const isWrapper =
    is.object.accepts(parsed) &&
    Object.keys(parsed).every((key) => WRAPPER_KEYS.includes(key)) &&
    is.object.accepts(parsed.originalBindingData) &&
    is.integer(1).accepts(parsed.publishCount);
  return isWrapper ? parsed : undefined;
}

/** The bytes that a handler reads as this value. Text stays bare, unless it would then be taken for JSON. */
function bytesOf(message: unknown = ''): Buffer {
  const isBare = typeof message === 'string' && jsonOrText(message) === message;
  return Buffer.from(isBare ? message : JSON.stringify(message));
}

/** Turns a wrapped copy into one of ours, with the same count. Any other message passes unchanged. */
export function unwrapped(message: BrokerMessage, source: string): BrokerMessage {
  const wrapper = wrapperIn(message.body);
  if (!wrapper) return message;
  const bare: BrokerMessage = { ...message, body: bytesOf(wrapper.message), bodyType: 'data' };
  // A wrapped dead letter that was replayed has counters of ours, which start afresh.
  if (sourceOfCounters(message) === source) return bare;

  const { messageId, enqueuedTimeUtc, expiresAtUtc } = wrapper.originalBindingData;
  const counters = {
    messageId: String(messageId ?? message.messageId),
    enqueuedAt: timeOf(enqueuedTimeUtc) ?? message.enqueuedAt,
    history: { attempt: wrapper.publishCount, expiresAt: timeOf(expiresAtUtc) },
  };
  return { ...bare, ...copyOf(bare, message.messageId, source, counters) };
}
