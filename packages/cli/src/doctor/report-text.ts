import type { ConfigurationReport, Finding } from '@holdfast/rehearsal';
import { Help } from 'commander';

import { colors, counted, printable } from '../shared';

const INDENT = '  ';
const WIDEST = 100;

function paragraph(text: string): string {
  const width = Math.min(process.stdout.columns || Infinity, WIDEST) - INDENT.length;
  return new Help().boxWrap(printable(text), width).replace(/^/gm, INDENT);
}

function findingText({ severity, check, subject, problem, fix, command }: Finding): string {
  const { bold, cyan, dim, red, yellow } = colors();
  const label = (severity === 'error' ? red : yellow)(severity);
  const lines = [
    `${bold(label)} ${bold(printable(subject))} ${dim(`(${check})`)}`,
    paragraph(problem),
    paragraph(`Fix: ${fix}`),
  ];
  // Left whole, so that it can be pasted.
  if (command) lines.push(INDENT + cyan(printable(command)));
  return lines.join('\n');
}

function uncheckedTexts({ unchecked }: ConfigurationReport): string[] {
  return [...new Set(unchecked.map(({ reason }) => reason))].map((reason) => {
    const checks = unchecked.filter((one) => one.reason === reason).map(({ check }) => check);
    return `Not checked, as ${reason}:\n${paragraph(checks.join(', '))}`;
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
    sections.push(`${colors().green('Passed')}:\n${paragraph(passed.join(', '))}`);
  return [...sections, ...uncheckedTexts(report), verdict(report)].join('\n\n');
}
