import type { CheckResult, QueueFacts, Verification } from '@holdfast/verify';

import { colors, durationText, printable } from '../shared';

// Always the same, since the table is made to be pasted elsewhere.
const WIDTH = 80;
const NAME_WIDTH = 18;
const RESULT_WIDTH = 11;
const INDENT = ' '.repeat(NAME_WIDTH + RESULT_WIDTH);

const LABELS = { passed: 'passed', failed: 'FAILED', 'not-tried': 'not tried' };

/** Breaks at spaces, and inside a word that is longer than a line. */
function wrapped(text: string, indent = ''): string[] {
  const room = WIDTH - indent.length;
  const lines = printable(text).match(
    new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, 'gu'),
  );
  return (lines ?? []).map((line) => indent + line.trimEnd());
}

function rowsOf(
  { check, assumption, result, reason, detail }: CheckResult,
  previous?: CheckResult,
): string[] {
  const { dim, green, red, yellow } = colors();
  const paint = { passed: green, failed: red, 'not-tried': yellow }[result];
  const row = check.padEnd(NAME_WIDTH) + paint(LABELS[result].padEnd(RESULT_WIDTH)) + assumption;
  // Checks that were not tried for one cause give it once.
  const isRepeated =
    reason !== undefined && reason === previous?.reason && detail === previous.detail;
  const remark = [reason && `(${reason})`, detail].filter(Boolean).join(' ');
  return [row, ...(isRepeated ? [] : wrapped(remark, INDENT).map((line) => dim(line)))];
}

function queueText(queue: QueueFacts | undefined): string {
  if (!queue) return "The queue's settings could not be read. That takes Manage rights.";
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
    ...wrapped(versions),
    ...wrapped(queueText(queue)),
    '',
    bold(`${'Check'.padEnd(NAME_WIDTH)}${'Result'.padEnd(RESULT_WIDTH)}Assumption`),
    ...checks.flatMap((check, index) => rowsOf(check, checks[index - 1])),
    '',
    `${totals} ${leftBehind.length === 0 ? 'Nothing was left behind.' : 'Left behind:'}`,
    ...leftBehind.flatMap((what) => wrapped(what, '  ')),
  ].join('\n');
}
