import { encodeMessage } from '@holdfast/service-bus';

import { recordId } from '../../src/archive/ids';
import { factsOf } from '../../src/dead-letter';

let sequenceNumber = 0;

function messageOf({ body = {}, messageId, reason = 'Broken', description, ...rest }) {
  const { properties = {}, enqueuedAt = Date.now(), source, host, archivedAt, ...fields } = rest;
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return {
    messageId: messageId ?? `m-${sequenceNumber}`,
    body: Buffer.isBuffer(body) ? body : Buffer.from(text),
    bodyType: 'data',
    fields,
    properties: {
      ...properties,
      DeadLetterReason: reason,
      ...(description && { DeadLetterErrorDescription: description }),
    },
    sequenceNumber: String(++sequenceNumber),
    enqueuedAt,
    deliveryCount: 1,
  };
}

/** Stores dead letters as a drain would, without a broker. Gives their ids. */
export async function store(archive, letters, system = 'servicebus') {
  const records = letters.map((letter) => {
    const { source = 'orders', host, archivedAt = new Date() } = letter;
    const message = letter.message ?? messageOf(letter);
    const place = { system, host, source, foundIn: `${source}/$DeadLetterQueue`, target: source };
    const facts = factsOf(message, place);
    const bytes = encodeMessage(message);
    const id = recordId(facts, message);
    const state = { status: 'archived', archivedAt, sizeBytes: bytes.length, timesReplayed: 0 };
    return { entry: { id, ...facts, ...state }, bytes, body: message.body };
  });
  await archive.store.insert(records);
  return records.map(({ entry }) => entry.id);
}
