// A Storage Queue message has no properties, so what holdfast knows of it is appended to it. The trailer
// is made of spaces and tabs, which JSON parsers and base64 decoders skip and XML leaves as they are.
import type { BeforeEdit, History } from '@holdfast/recovery';

/** What a message says of its past. Fields that this release does not know are kept, in `history` too. */
export interface Trailer {
  /** The queue that it is about. In any other queue, the message is an original. */
  source: string;
  /** The original's, on which the default idempotency key depends. */
  messageId: string;
  /** The original's, in milliseconds since 1970. */
  enqueuedAt: number;
  /** The history at the next dequeue. `{ attempt: 1 }` starts afresh. */
  history: History;
  beforeEdit?: BeforeEdit;
  /** When `history` was written. Absent if it starts afresh. */
  recordedAt?: number;
  /** The message's dequeue count when this was written. Absent on a message that is sent anew. */
  dequeueCount?: number;
  /** Only in the poison queue. `encoding` is how its consumer reads the text, which a replay must follow. */
  deadLetter?: {
    reason: string;
    attempts: number;
    errorType?: string;
    stepsId?: string;
    encoding?: 'base64' | 'none';
  };
}

const FORMAT = 1;
const SPACE = 0x20;
const TAB = 0x09;
const LENGTH_BYTES = 2;
const CHECKSUM_BYTES = 6;
const FOOTER_BYTES = LENGTH_BYTES + CHECKSUM_BYTES;

function footerOf(json: Buffer): Buffer {
  // Not imported, which would slow every cold start.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const footer = Buffer.alloc(FOOTER_BYTES);
  footer.writeUInt16BE(json.length);
  createHash('sha256').update(json).digest().copy(footer, LENGTH_BYTES);
  return footer;
}

/** The trailer as text: one character for each bit. */
export function trailerText(trailer: Trailer): string {
  const json = Buffer.from(JSON.stringify({ holdfastFormat: FORMAT, ...trailer }));
  const bytes = Buffer.concat([json, footerOf(json)]);
  const text = Buffer.alloc(bytes.length * 8);
  for (let bit = 0; bit < text.length; bit++)
    text[bit] = bytes.readUInt8(bit >> 3) & (0x80 >> (bit & 7)) ? TAB : SPACE;
  return text.toString();
}

/** The `count` bytes that are spelled just before `end`, if only spaces and tabs are there. */
function bytesBefore(content: Buffer, end: number, count: number): Buffer | undefined {
  const start = end - count * 8;
  if (start < 0) return undefined;
  const bytes = Buffer.alloc(count);
  for (let bit = 0; bit < count * 8; bit++) {
    const character = content[start + bit];
    if (character === TAB) bytes[bit >> 3] = bytes.readUInt8(bit >> 3) | (0x80 >> (bit & 7));
    else if (character !== SPACE) return undefined;
  }
  return bytes;
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

function parse(json: Buffer): Trailer | undefined {
  try {
    const { holdfastFormat, ...trailer } = JSON.parse(json.toString()) as Trailer & {
      holdfastFormat: unknown;
    };
    const { source, messageId, enqueuedAt, recordedAt = 0, dequeueCount = 0, history } = trailer;
    const { attempt, firstFailedAt = 0, lastFailedAt = 0 } = history;
    const { key, stepsIds } = trailer.beforeEdit ?? { key: '', stepsIds: [] };
    const isSound =
      Array.isArray(stepsIds) &&
      [source, messageId, key, ...stepsIds].every((text) => typeof text === 'string') &&
      [enqueuedAt, recordedAt, dequeueCount, attempt, firstFailedAt, lastFailedAt].every(isCount) &&
      attempt >= 1;
    return holdfastFormat === FORMAT && isSound ? trailer : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Takes a trailer off the end. The checksum tells it from the sender's own white space, which stays.
 * One in a later format is taken off too, and counts as none.
 */
export function splitTrailer(content: Buffer): { body: Buffer; trailer?: Trailer } {
  const footer = bytesBefore(content, content.length, FOOTER_BYTES);
  const footerAt = content.length - FOOTER_BYTES * 8;
  const json = footer && bytesBefore(content, footerAt, footer.readUInt16BE());
  if (!json || !footerOf(json).equals(footer)) return { body: content };
  return { body: content.subarray(0, footerAt - json.length * 8), trailer: parse(json) };
}
