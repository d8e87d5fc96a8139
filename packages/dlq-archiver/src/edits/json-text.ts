// JSON is changed as text, since parsing it would round long numbers and respell `10.50`.
// Except for `isJson`, everything here takes JSON that is valid.

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+/g;
const MAX_INDENT = 32;

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export const isObjectText = (json: string): boolean => json.trimStart().startsWith('{');

const opens = (token = ''): boolean => token === '{' || token === '[';
const closes = (token = ''): boolean => token === '}' || token === ']';

export const compact = (json: string): string => (json.match(TOKENS) ?? []).join('');

/** One value on each line. */
export function indent(json: string): string {
  const tokens = json.match(TOKENS) ?? [];
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(Math.min(depth, MAX_INDENT))}`;
  const laidOut = tokens.map((token, index) => {
    if (opens(token) && !closes(tokens[index + 1])) {
      depth++;
      return token + newLine();
    }
    if (closes(token) && !opens(tokens[index - 1])) {
      depth--;
      return newLine() + token;
    }
    if (token === ',') return token + newLine();
    return token === ':' ? ': ' : token;
  });
  return laidOut.join('');
}

interface Member {
  name: string;
  /** What lies between the previous member's comma and the value: the name, with its white space. */
  head: string;
  value: string;
}

function membersOf(object: string): Member[] {
  const members: Member[] = [];
  let depth = 0;
  let headAt = object.indexOf('{') + 1;
  let colonAt = -1;
  for (const { 0: token, index } of object.matchAll(TOKENS)) {
    if (depth === 1 && token === ':') colonAt = index;
    if (depth === 1 && (token === ',' || token === '}') && colonAt > headAt) {
      const value = object.slice(colonAt + 1, index).trimStart();
      const name = JSON.parse(object.slice(headAt, colonAt)) as string;
      members.push({ name, head: object.slice(headAt, index - value.length), value: value.trim() });
      headAt = index + 1;
    }
    if (opens(token)) depth++;
    else if (closes(token)) depth--;
  }
  return members;
}

/** Applies a JSON merge patch (RFC 7396). Every value that the patch does not name keeps its text. */
export function mergePatch(target: string, patch: string): string {
  if (!isObjectText(patch)) return compact(patch);
  const object = isObjectText(target) ? target : '{}';
  let members = membersOf(object);
  const space = /^\s*/.exec(members[0]?.head ?? '')?.[0] ?? '';
  for (const { name, value } of membersOf(patch)) {
    if (value === 'null') {
      members = members.filter((member) => member.name !== name);
      continue;
    }
    if (!members.some((member) => member.name === name)) {
      const head = `${space}${JSON.stringify(name)}:${space && ' '}`;
      members.push({ name, head, value: 'null' });
    }
    // Parsers disagree on which of two members with one name counts, so both are changed.
    for (const member of members)
      if (member.name === name) member.value = mergePatch(member.value, value);
  }
  const start = object.slice(0, object.indexOf('{') + 1);
  const end = object.slice(object.slice(0, object.lastIndexOf('}')).trimEnd().length);
  return start + members.map(({ head, value }) => head + value).join(',') + end;
}
