import { checkOptions, is, type Timer } from '@holdfast/core';

import { QUIET_MS } from '../incidents/options';
import type { HealthReport } from './check';
import { Monitor } from './monitor';
import { healthRules, type HealthOptions } from './options';

/** Health checks that are following this process. They do not keep it alive. */
export interface HealthChecks {
  /** Runs every check now and sends the alerts that are due. It never rejects. */
  run(): Promise<HealthReport>;
  /** Stops checking, and resolves when the alerts under way have been sent. */
  stop(): Promise<void>;
}

/** The options of `startHealthChecks`. */
export interface StartHealthChecksOptions extends HealthOptions {
  /** The time between runs. Default one minute. */
  intervalMs?: number;
}

const INTERVAL_MS = 60_000;

function repeating(monitor: Monitor, intervalMs: number, check: () => unknown): HealthChecks {
  let timer: Timer;
  const schedule = (): void => {
    timer = monitor.clock.setTimer(() => {
      schedule();
      check();
    }, intervalMs);
  };
  schedule();
  return {
    async run() {
      const report = await monitor.checkAll();
      await monitor.flush();
      return report;
    },
    stop() {
      timer.cancel();
      return monitor.stop();
    },
  };
}

/**
 * Health checks for a scheduler of your own: dead letters are counted only when `run` is called.
 * Create them at start-up. The error rate and the circuits are watched from then on, since a
 * scheduler calls one instance and every instance has its own.
 */
export function healthChecks(options: HealthOptions = {}): HealthChecks {
  checkOptions('healthChecks', options, healthRules);
  const monitor = new Monitor('healthChecks', options);
  return repeating(monitor, INTERVAL_MS, () => monitor.checkInstance());
}

/** Runs the health checks now and then at an interval, beside a worker. */
export function startHealthChecks(options: StartHealthChecksOptions = {}): HealthChecks {
  checkOptions('startHealthChecks', options, { ...healthRules, intervalMs: is.number(1) });
  // With a shorter quiet time, a healthy instance would close an incident between another's runs.
  const { intervalMs = INTERVAL_MS, quietMs = Math.max(QUIET_MS, 3 * intervalMs) } = options;
  const monitor = new Monitor('startHealthChecks', { ...options, quietMs });
  void monitor.checkAll();
  return repeating(monitor, intervalMs, () => monitor.checkAll());
}
