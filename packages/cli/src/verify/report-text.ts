import type { CheckResult, QueueFacts, Verification } from '@holdfast/verify';

import { colors, durationText, printable, wrapped } from '../shared';

// Fixed, since the table is meant to be pasted elsewhere.
const WIDTH = 80;
const NAME_WIDTH = 18;
const RESULT_WIDTH = 11;
const INDENT = ' '.repeat(NAME_WIDTH + RESULT_WIDTH);

const LABELS = { passed: 'passed', failed: 'FAILED', 'not-tried': 'not tried' };

function linesOf(text: string, indent = ''): string[] {
  return text ? wrapped(printable(text), WIDTH - indent.length).map((line) => indent + line) : [];
}

function rowsOf(
  { check, assumption, result, reason, detail }: CheckResult,
  previous?: CheckResult,
): string[] {
  const { dim, green, red, yellow } = colors();
  const paint = { passed: green, failed: red, 'not-tried': yellow }[result];
  const row = check.padEnd(NAME_WIDTH) + paint(LABELS[result].padEnd(RESULT_WIDTH)) + assumption;
  // Consecutive checks that were skipped for the same reason show it once.
  const isRepeated =
    reason !== undefined && reason === previous?.reason && detail === previous.detail;
  const remark = [reason && `(${reason})`, detail].filter(Boolean).join(' ');
  return [row, ...(isRepeated ? [] : linesOf(remark, INDENT).map((line) => dim(line)))];
}

function queueText(queue: QueueFacts | undefined): string {
  if (!queue) return "The queue's settings could not be read. That needs Manage rights.";
  const features = [
    `${queue.tier} tier`,
    `a lock of ${durationText(queue.lockMs)}`,
    queue.partitioned && 'partitions',
    queue.duplicateDetection && 'duplicate detection',
  ];
  return `Queue: ${features.filter(Boolean).join(', ')}`;
}

/** `versions` is the first line: what was run. */
export function reportText({ checks, queue, leftBehind }: Verification, versions: string): string {
  const { bold } = colors();
  const count = (wanted: CheckResult['result']): number =>
    checks.filter(({ result }) => result === wanted).length;
  const totals = `${count('passed')} passed, ${count('failed')} failed, ${count('not-tried')} not tried.`;
  return [
    ...linesOf(versions),
    ...linesOf(queueText(queue)),
    '',
    bold(`${'Check'.padEnd(NAME_WIDTH)}${'Result'.padEnd(RESULT_WIDTH)}Assumption`),
    ...checks.flatMap((check, index) => rowsOf(check, checks[index - 1])),
    '',
    `${totals} ${leftBehind.length === 0 ? 'Nothing was left behind.' : 'Left behind:'}`,
    ...leftBehind.flatMap((what) => linesOf(what, '  ')),
  ].join('\n');
}
