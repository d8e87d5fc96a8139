import {
  backgroundClock,
  log,
  telemetry,
  type Clock,
  type Subscription,
  type TelemetryEvent,
} from '@holdfast/core';

import { incidentReporter, type IncidentReporter } from '../incidents/reporter';
import type { HealthCheckResult, HealthReport } from './check';
import { Circuits } from './circuits';
import { DeadLetterDepth } from './dead-letter-depth';
import { ErrorRate } from './error-rate';
import { monitoredSourceOf } from './monitored-source';
import { checkThresholds, type HealthOptions } from './options';
import { SourceEvents, type SourceEvent } from './source-events';

// A count that fails once is only logged. Failing this often in a row is an incident.
const UNKNOWN_READINGS_TO_ALERT = 3;

/** Follows this process's events, runs the checks, and reports what they find. */
export class Monitor {
  readonly clock: Clock;
  private readonly reporter: IncidentReporter;
  private readonly onlySource: string | undefined;
  private readonly errorRates = new Map<string, ErrorRate>();
  private readonly circuits = new Circuits();
  private readonly sourceEvents = new SourceEvents();
  private readonly depth: DeadLetterDepth | undefined;
  private readonly listening: Subscription;
  private running: Promise<HealthReport> | undefined;
  private unknownReadings = 0;

  constructor(
    owner: string,
    private readonly options: HealthOptions,
  ) {
    checkThresholds(owner, options);
    const { archive, deadLetters = {} } = options;
    const { alerts, alertClaims: claims, remindAfterMs, quietMs, logger, clock } = options;
    this.clock = clock ?? backgroundClock;
    const source = monitoredSourceOf(owner, options, this.clock);
    this.reporter = incidentReporter({ alerts, claims, remindAfterMs, quietMs, logger, clock });
    this.onlySource = source?.name;
    if (source) this.errorRateOf(source.name);
    if (source && deadLetters && (source.queue ?? archive))
      this.depth = new DeadLetterDepth(source, archive, deadLetters);
    this.listening = telemetry.on((event) => this.record(event));
  }

  /** The checks that read only this process's memory. */
  checkInstance(): HealthCheckResult[] {
    const errorRates = [...this.errorRates.values()].map((errorRate) => errorRate.check());
    const results = [...errorRates, ...this.sourceEvents.check(), ...this.circuits.check()];
    for (const result of results) this.report(result);
    return results;
  }

  /** Callers that overlap share one run, so that a slow broker cannot make them pile up. */
  checkAll(): Promise<HealthReport> {
    return (this.running ??= this.runAll().finally(() => (this.running = undefined)));
  }

  flush(): Promise<void> {
    return this.reporter.flush();
  }

  async stop(): Promise<void> {
    this.listening.dispose();
    await this.running;
    await this.flush();
  }

  private async runAll(): Promise<HealthReport> {
    const checks = this.checkInstance();
    const depth = await this.depth?.check();
    if (depth) {
      this.reportDepth(depth);
      checks.push(depth);
    }
    return { healthy: checks.every(({ status }) => status === 'healthy'), checks };
  }

  private record(event: TelemetryEvent): void {
    if (event.type === 'outcome') this.errorRateOf(event.source)?.record(event);
    if (event.type === 'circuit' && this.options.circuits !== false)
      this.report(this.circuits.record(event));
    if (event.type === 'worker' || (event.type === 'outage' && this.options.outages !== false))
      this.recordOfSource(event);
  }

  private recordOfSource(event: SourceEvent): void {
    if (this.watches(event.source)) this.report(this.sourceEvents.record(event));
  }

  private watches(source: string): boolean {
    return source === (this.onlySource ?? source);
  }

  private errorRateOf(source: string): ErrorRate | undefined {
    const { errorRate = {} } = this.options;
    if (!errorRate || !this.watches(source)) return undefined;
    if (!this.errorRates.has(source))
      this.errorRates.set(source, new ErrorRate(source, errorRate, this.clock));
    return this.errorRates.get(source);
  }

  private reportDepth(depth: HealthCheckResult): void {
    this.unknownReadings = depth.status === 'unknown' ? this.unknownReadings + 1 : 0;
    if (depth.status === 'unknown') {
      const fields = { entity: depth.subject, cause: depth.causes[0]?.cause };
      log(this.options.logger, 'warn', fields, 'Dead letters could not be counted');
      if (this.unknownReadings < UNKNOWN_READINGS_TO_ALERT) return;
    }
    this.report(depth);
  }

  private report(result: HealthCheckResult): void {
    const { check, subject, status, summary: title, count, causes, scope, nextCommand } = result;
    const key = `${check}:${subject}`;
    if (status === 'healthy') this.reporter.clear(key, title);
    else this.reporter.raise({ key, title, count, causes, scope, nextCommand });
  }
}
