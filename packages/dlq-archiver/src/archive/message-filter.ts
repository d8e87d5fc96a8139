// The parts of a filter that need the message: `where` and `containing`.
import { parseJson } from '@holdfast/recovery';

import { textsOf, type BodyTexts } from './body';
import { composed } from './composed';
import { equalsText, hasValueAt } from './field-path';
import type { ArchiveFilter } from './filter';
import type { ArchivedMessage, DeadLetterFacts } from './record';

/** Whether a message matches, or else why nobody can tell. */
export type MessageMatch = boolean | { unsearched: string };

const PROPERTY_PATH = /^properties\./i;
const JSON_ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
// A JSON document is often a string within another.
const MAX_ESCAPE_DEPTH = 3;

export const needsMessage = ({ where, containing }: ArchiveFilter): boolean =>
  where !== undefined || containing !== undefined;

const unescaped = (text: string): string =>
  text.replace(JSON_ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string);

const unindented = (json: string): string =>
  json.replace(/\s+/g, ' ').replace(/ ?([{}[\]:,]) ?/g, '$1');

/** Whichever way the sender's serializer escapes, indents or composes it. */
function holds(body: string, wanted: string): boolean {
  const isJsonFragment = /["{}[\]]/.test(wanted);
  const plain = (text: string): string => composed(isJsonFragment ? unindented(text) : text);
  const plainWanted = plain(wanted);
  for (let text = body, depth = 0; ; text = unescaped(text), depth++) {
    if (text.includes(wanted) || plain(text).includes(plainWanted)) return true;
    if (depth === MAX_ESCAPE_DEPTH || !text.includes('\\')) return false;
  }
}

function documentIn({ texts, problem }: BodyTexts): { value?: unknown; problem?: string } {
  for (const text of texts) {
    try {
      const value = parseJson(text);
      if (typeof value !== 'string') return { value };
    } catch {
      // Another reading may be JSON.
    }
  }
  return {
    problem: texts.length > 0 ? 'The body is not a JSON object, so has no fields.' : problem,
  };
}

function hasProperty(message: ArchivedMessage, path: string, wanted: string): boolean {
  const name = path.replace(PROPERTY_PATH, '').toLowerCase();
  return Object.entries(message.applicationProperties).some(
    ([key, value]) => key.toLowerCase() === name && equalsText(value, wanted),
  );
}

/** Tests `where` and `containing`. The body is read only if the properties leave the answer open. */
export function matchMessage(
  message: ArchivedMessage,
  { where = {}, containing }: ArchiveFilter,
  system?: DeadLetterFacts['system'],
): MessageMatch {
  const fields: [path: string, wanted: string][] = [];
  for (const [path, wanted] of Object.entries(where)) {
    if (!PROPERTY_PATH.test(path)) fields.push([path, wanted]);
    else if (!hasProperty(message, path, wanted)) return false;
  }
  if (fields.length === 0 && containing === undefined) return true;

  const body = textsOf(message, system);
  if (containing !== undefined && !body.texts.some((text) => holds(text, containing))) {
    if (body.texts.length > 0) return false;
    // Formats such as Protocol Buffers hold their strings as they are. So does plain text on a
    // Storage Queue that happens to be valid base64, once it is encoded again.
    const isInBytes =
      message.body.includes(containing) ||
      (system === 'storagequeue' && message.body.toString('base64').includes(containing));
    if (!isInBytes) return { unsearched: body.problem as string };
  }
  if (fields.length === 0) return true;
  const { value, problem } = documentIn(body);
  if (problem) return { unsearched: problem };
  return fields.every(([path, wanted]) => hasValueAt(value, path, wanted));
}
