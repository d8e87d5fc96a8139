// A dead letter's body, read by the rules by which a handler gets it.
import { truncate } from '@holdfast/core';
import { declaresGzip, readText, UnreadableBodyError } from '@holdfast/recovery';
import { decodeText } from '@holdfast/storage-queue';

import { isJson } from '../edits/json-text';
import type { ArchivedMessage, DeadLetterFacts } from './record';

/** What `readableBody` gives. */
export interface ReadableBody {
  kind: 'json' | 'text' | 'binary' | 'empty';
  /** As the sender wrote it, so every number is exact. For `binary`, the bytes in base64. */
  text: string;
  truncated: boolean;
  /** Why a `binary` body could not be read as text. */
  problem?: string;
}

/** The options of `readableBody`. */
export interface ReadableBodyOptions {
  /** Longer text is cut. Default 1,048,576 characters. */
  maxLength?: number;
  /** The record's `system`. A Storage Queue's text may or may not be base64. */
  system?: DeadLetterFacts['system'];
}

/** The texts that a body may be, the likeliest first. With none, `problem` says why. */
export interface BodyTexts {
  texts: string[];
  problem?: string;
}

// As much as a handler may unpack.
const MAX_BODY_MIB = 16;
const MAX_SHOWN_LENGTH = 2 ** 20;

/** Only its consumer knows whether a Storage Queue's text is base64, so both readings count. */
function queueReadings(body: Buffer): Buffer[] {
  const text = body.toString('latin1');
  const decoded = decodeText(text, 'base64');
  // The archive decodes only text that it can write again exactly, which base64 in lines is not.
  if (decoded && decoded.toString('base64') !== text) return [decoded, body];
  return [body];
}

export function textsOf(message: ArchivedMessage, system?: DeadLetterFacts['system']): BodyTexts {
  const { body, contentEncoding, applicationProperties, isAmqpValue } = message;
  if (body.length > MAX_BODY_MIB * 2 ** 20)
    return { texts: [], problem: `The body is larger than ${MAX_BODY_MIB} MiB.` };
  const contentType = isAmqpValue ? undefined : message.contentType;
  const isGzipped = declaresGzip(contentEncoding, applicationProperties);
  const found: BodyTexts = { texts: [] };
  for (const bytes of system === 'storagequeue' ? queueReadings(body) : [body]) {
    try {
      const text = readText({ body: bytes, contentType, isGzipped });
      if (!text.includes('\0')) found.texts.push(text);
      else found.problem = 'The body is not text.';
    } catch (error) {
      if (!(error instanceof UnreadableBodyError)) throw error;
      // What follows the first sentence is advice for a handler.
      found.problem = error.message.replace(/(?<=\.) .*/s, '');
    }
  }
  return found;
}

/** A message's body for people to read: unpacked and decoded as for a handler. It never throws for a bad body. */
export function readableBody(
  message: ArchivedMessage,
  { maxLength = MAX_SHOWN_LENGTH, system }: ReadableBodyOptions = {},
): ReadableBody {
  const { texts, problem } = textsOf(message, system);
  const [text] = texts;
  if (text === undefined) {
    const shown = message.body.subarray(0, Math.floor(maxLength / 4) * 3);
    const truncated = shown.length < message.body.length;
    return { kind: 'binary', text: shown.toString('base64'), truncated, problem };
  }
  if (text === '') return { kind: 'empty', text, truncated: false };
  const kind = isJson(text) ? 'json' : 'text';
  return { kind, text: truncate(text, maxLength), truncated: text.length > maxLength };
}
