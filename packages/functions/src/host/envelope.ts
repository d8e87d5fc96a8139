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
  const hex = bytes.toString('hex', 0, TOKEN_BYTES);
  const byte = (index: number): string => hex.slice(2 * index, 2 * index + 2);
  const turned = `${byte(3)}${byte(2)}${byte(1)}${byte(0)}-${byte(5)}${byte(4)}-${byte(7)}${byte(6)}`;
  return `${turned}-${hex.slice(16, 20)}-${hex.slice(20)}`;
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
