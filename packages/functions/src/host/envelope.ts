import { HoldfastError } from '@holdfast/core';
import { decodeMessage, type BrokerMessage } from '@holdfast/service-bus';

/** A message, with the token by which the host settles it. */
export interface Envelope {
  lockToken: string;
  message: BrokerMessage;
}

const TOKEN_BYTES = 16;

// .NET writes the first three groups of a GUID with their low byte first.
function guidText(bytes: Buffer): string {
  const guid = Buffer.from(bytes.subarray(0, TOKEN_BYTES));
  guid.subarray(0, 4).swap32();
  guid.subarray(4, 8).swap16();
  return guid.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function open(bytes: Buffer): Envelope {
  const message = decodeMessage(bytes.subarray(TOKEN_BYTES));
  // The .NET SDK has already added one to the count on the wire. Should a host not have, a message
  // is only suspected of crashing the process one delivery later.
  message.deliveryCount = Math.max(1, message.deliveryCount - 1);
  return { lockToken: guidText(bytes), message };
}

const isEnvelope = (item: unknown): item is Buffer =>
  Buffer.isBuffer(item) && item.length > TOKEN_BYTES;

/** Reads a trigger's input, as the tap left it. */
export function openEnvelopes(owner: string, input: unknown): Envelope[] {
  if (Array.isArray(input) && input.length > 0 && input.every(isEnvelope)) return input.map(open);
  throw new HoldfastError(
    `${owner}: the host sent a body without its message, so no faithful copy could be made and the handler was not run. The SDK binding needs @azure/functions 4.9 or later, extension bundle 4.x in host.json, and no {expression} in the function's other bindings.`,
  );
}
