import type { Typed } from 'rhea';

import { amqp, LIST, newReader, newWriter, writeSection } from '../../broker/amqp/codec';
import { HEADER } from '../../broker/amqp/sections';
import type { ModelBindingData } from '../rpc';
import { wireBytesOf, type Message } from './sdk';

const GUID_BYTE_ORDER = [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15];

/** The .NET SDK adds one to the header's delivery count, and the host passes on that header. */
function withCountFromOne(bytes: Buffer): Buffer[] {
  const reader = newReader(bytes);
  const first = reader.read();
  const hasHeader = first.descriptor?.value === HEADER;
  const [durable, priority, ttl, firstAcquirer, count]: Typed[] = hasHeader ? first.value : [];

  const fields = [durable, priority, ttl, firstAcquirer, (count?.value ?? 0) + 1];
  const writer = newWriter(32);
  writeSection(writer, HEADER, LIST, fields.map(amqp().types.wrap));
  return [writer.toBuffer(), bytes.subarray(hasHeader ? reader.position : 0)];
}

/** A message as the SDK binding carries it: the lock token in .NET's byte order, then all the AMQP. */
export function envelopeOf(message: Message): ModelBindingData {
  const token = Buffer.from(String(message.lockToken).replaceAll('-', ''), 'hex');
  return {
    version: '1.0',
    source: 'AzureServiceBusReceivedMessage',
    contentType: 'application/octet-stream',
    content: Buffer.concat([
      Buffer.from(GUID_BYTE_ORDER.map((index) => token.readUInt8(index))),
      ...withCountFromOne(wireBytesOf(message)),
    ]),
  };
}
