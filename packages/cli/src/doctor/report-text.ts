import type { ConfigurationReport, Finding } from '@holdfast/rehearsal';

import { colors, counted, paragraph, printable } from '../shared';

const INDENT = '  ';

const indented = (text: string): string => paragraph(text, INDENT);

function findingText({ severity, check, subject, problem, fix, command }: Finding): string {
  const { bold, cyan, dim, red, yellow } = colors();
  const label = (severity === 'error' ? red : yellow)(severity);
  const lines = [
    `${bold(label)} ${bold(printable(subject))} ${dim(`(${check})`)}`,
    indented(problem),
    indented(`Fix: ${fix}`),
  ];
  // Left whole, so that it can be pasted.
  if (command) lines.push(INDENT + cyan(printable(command)));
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
  return unchecked.length > 0 ? 'Nothing wrong in what was checked.' : 'Nothing wrong.';
}

export function reportText(report: ConfigurationReport): string {
  const { findings, passed } = report;
  const sections = findings.map(findingText);
  if (passed.length > 0)
    sections.push(`${colors().green('Passed')}:\n${indented(passed.join(', '))}`);
  return [...sections, ...uncheckedTexts(report), verdict(report)].join('\n\n');
}
