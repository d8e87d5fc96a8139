import { Slots } from '@holdfast/core';
import type { FoundSource } from '@holdfast/dlq-archiver';
import type { ConfigurationOptions, ConfigurationReport } from '@holdfast/rehearsal';

const CHECKS_AT_ONCE = 8;
const RETRY_QUEUE_UNKNOWN = 'no --retry-queue was named for a subscription';

const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

/** A check has passed if it did so for every source. */
function merged(reports: ConfigurationReport[]): ConfigurationReport {
  const findings = distinct(reports.flatMap((report) => report.findings));
  const unchecked = distinct(reports.flatMap((report) => report.unchecked));
  const passed = (reports[0]?.passed ?? []).filter((check) =>
    reports.every((report) => report.passed.includes(check)),
  );
  return {
    findings: findings.sort((one, other) => one.severity.localeCompare(other.severity)),
    passed,
    unchecked,
  };
}

/** Checks sources found by listing the namespace. It assumes that the app uses sessions where they are required. */
export async function checkListed(
  sources: FoundSource[],
  options: ConfigurationOptions,
): Promise<ConfigurationReport> {
  const { checkConfiguration } = await import('@holdfast/rehearsal');
  async function check({ options: names, info }: FoundSource): Promise<ConfigurationReport> {
    const sessions = options.sessions ?? info?.[0]?.requiresSession;
    const report = await checkConfiguration({ ...options, ...names, sessions });
    const findings = report.findings.filter(({ check }) => check !== 'retry-queue');
    if (findings.length < report.findings.length)
      report.unchecked.push({ check: 'retry-queue', reason: RETRY_QUEUE_UNKNOWN });
    return { ...report, findings };
  }
  const slots = new Slots(CHECKS_AT_ONCE);
  const reports = await Promise.all(
    sources.map((source) => slots.run(() => check(source))),
  ).finally(() => slots.close());
  return merged(reports as ConfigurationReport[]);
}
