import { telemetry, type Subscription, type TelemetryEvent } from '@holdfast/core';

import { colors, print, showStatus } from '../shared';

const BAR_WIDTH = 12;

/** Counts the demo's events, and prints them as they happen. */
export class DemoReporter {
  readonly counts = { sent: 0, paid: 0, retried: 0, rescheduled: 0, parked: 0, deadLettered: 0 };
  private readonly startedAt = performance.now();
  private readonly subscription: Subscription = telemetry.on((event) => this.note(event));
  // On a terminal one line is redrawn. Elsewhere a new line is printed at intervals.
  private readonly ticker = setInterval(
    () => this.showProgress(),
    process.stderr.isTTY ? 100 : 2_000,
  );

  constructor(private readonly total: number) {}

  say(line: string): void {
    showStatus('');
    const seconds = ((performance.now() - this.startedAt) / 1_000).toFixed(1).padStart(5);
    print(`${colors().dim(`${seconds} s`)}  ${line}`);
  }

  end(): void {
    clearInterval(this.ticker);
    this.subscription.dispose();
    showStatus('');
  }

  private showProgress(): void {
    const { paid, retried, rescheduled, parked } = this.counts;
    const bar = '█'.repeat(Math.floor((BAR_WIDTH * paid) / this.total)).padEnd(BAR_WIDTH, '░');
    const line = `${bar} ${paid}/${this.total} paid, ${retried} retried, ${rescheduled} rescheduled, ${parked} parked`;
    if (process.stderr.isTTY) showStatus(line);
    else this.say(line);
  }

  private note(event: TelemetryEvent): void {
    const { counts } = this;
    const { green, yellow, red } = colors();
    if (event.type === 'retry') counts.retried++;
    if (event.type === 'circuit' && event.state === 'open')
      this.say(yellow('Circuit open: orders are parked, and spend no attempt'));
    if (event.type === 'circuit' && event.state === 'half-open')
      this.say('Circuit half-open: one order probes the API');
    if (event.type === 'circuit' && event.state === 'closed') this.say(green('Circuit closed'));
    if (event.type !== 'outcome') return;

    if (event.action === 'complete') counts.paid++;
    if (event.action === 'reschedule') counts.rescheduled++;
    if (event.action === 'park') counts.parked++;
    if (event.action !== 'dead-letter') return;
    counts.deadLettered++;
    this.say(red(`${event.messageId} dead-lettered: ${event.reason}`));
  }
}
