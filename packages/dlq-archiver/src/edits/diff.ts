import { indent, isJson } from './json-text';

/** A line of a diff. A `gap` stands for lines that are left out. The text is the message's own. */
export interface DiffLine {
  kind: 'same' | 'removed' | 'added' | 'gap';
  text: string;
}

const CONTEXT_LINES = 2;
const MAX_LINES = 1_000;
const KINDS: Record<string, DiffLine['kind']> = { ' ': 'same', '-': 'removed', '+': 'added' };

const linesOf = (kind: DiffLine['kind'], text: string): DiffLine[] =>
  text.split('\n', MAX_LINES).map((line) => ({ kind, text: line }));

function changedLines(before: string, after: string): DiffLine[] {
  const { structuredPatch } = require('diff') as typeof import('diff');
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_LINES };
  const patch = structuredPatch('', '', `${before}\n`, `${after}\n`, '', '', options);
  if (!patch) return [...linesOf('removed', before), ...linesOf('added', after)];
  return patch.hunks.flatMap(({ lines }, index): DiffLine[] => [
    ...(index > 0 ? linesOf('gap', '') : []),
    ...lines.map((line) => ({ kind: KINDS[line.charAt(0)] ?? 'same', text: line.slice(1) })),
  ]);
}

/** What differs, with a little context. JSON is compared a value to a line, however it was laid out. */
export function diffOf(before: string, after: string): DiffLine[] {
  const areJson = isJson(before) && isJson(after);
  const lines = areJson ? changedLines(indent(before), indent(after)) : changedLines(before, after);
  if (lines.length <= MAX_LINES) return lines;
  return [...lines.slice(0, MAX_LINES), { kind: 'gap', text: 'More has changed than is shown.' }];
}
