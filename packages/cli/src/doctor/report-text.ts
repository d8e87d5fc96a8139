import type { ConfigurationReport, Finding } from '@holdfast/rehearsal';

import { colors, counted, paragraph, printable } from '../shared';

const INDENT = '  ';

const indented = (text: string): string => paragraph(text, INDENT);

/** A problem that many entities share is reported once. */
function grouped(findings: Finding[]): Finding[][] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.severity, finding.check, finding.problem, finding.fix]);
    groups.set(key, [...(groups.get(key) ?? []), finding]);
  }
  return [...groups.values()];
}

function findingText(group: Finding[]): string {
  const [{ severity, check, subject, problem, fix }, ...others] = group as [Finding, ...Finding[]];
  const { bold, cyan, dim, red, yellow } = colors();
  const label = (severity === 'error' ? red : yellow)(severity);
  const lines = [
    `${bold(label)} ${bold(printable(subject))} ${dim(`(${check})`)}`,
    ...(others.length > 0
      ? [indented(`Also: ${others.map((one) => one.subject).join(', ')}`)]
      : []),
    indented(problem),
    indented(`Fix: ${fix}`),
  ];
  // Left whole, so that it can be pasted.
  for (const { command } of group) if (command) lines.push(INDENT + cyan(printable(command)));
  return lines.join('\n');
}

function uncheckedTexts({ unchecked }: ConfigurationReport): string[] {
  return [...new Set(unchecked.map(({ reason }) => reason))].map((reason) => {
    const checks = unchecked.filter((one) => one.reason === reason).map(({ check }) => check);
    return `Not checked, as ${reason}:\n${indented(checks.join(', '))}`;
  });
}

function verdict({ findings, unchecked }: ConfigurationReport): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  if (findings.length > 0)
    return `${counted(errors, 'error')}, ${counted(findings.length - errors, 'warning')}.`;
  return unchecked.length > 0 ? 'The checks found no problems.' : 'Nothing wrong.';
}

export function reportText(report: ConfigurationReport): string {
  const { findings, passed } = report;
  const sections = grouped(findings).map(findingText);
  if (passed.length > 0)
    sections.push(`${colors().green('Passed')}:\n${indented(passed.join(', '))}`);
  return [...sections, ...uncheckedTexts(report), verdict(report)].join('\n\n');
}
