import { toBackoff, type Backoff, type BackoffOption } from '@holdfast/backoff';
import type { BreakerRecord } from '@holdfast/classification';
import { Emitter, type Clock } from '@holdfast/core';

import * as machine from './circuit';
import type { Circuit } from './circuit';
import { LastSuccess } from './last-success';
import { DEFAULT_FAILURE_THRESHOLD, tripRuleMaker, type TripOptions } from '../trip/options';
import type { TripRule } from '../trip/rules';

/** When a circuit opens, and how it recovers. */
export interface CircuitOptions extends TripOptions {
  /** How long it stays open before a probe. A backoff grows with each failed probe. Default 30,000. */
  openMs?: number | BackoffOption;
  /** This many good probes, one at a time, close it. Default 2. */
  successThreshold?: number;
  /** A probe that takes longer gives up its place to the next call. Default 60,000. */
  probeTimeoutMs?: number;
  /** The source of jitter for an `openMs` backoff. Default `Math.random`. */
  random?: () => number;
}

/** The circuit has entered another state. `error` is the failure that opened it. */
export interface CircuitChange {
  circuit: Circuit;
  error?: unknown;
}

/** Why a call was not admitted. */
export interface Refusal {
  state: 'refused';
  retryAfterMs: number;
  openedAt: number;
  isIsolated: boolean;
}

/** Holds one circuit and moves it through the state machine: admit now, report later. */
export class CircuitController {
  readonly changes = new Emitter<CircuitChange>();

  protected circuit = machine.NEW_CIRCUIT;
  private tripRule: TripRule;
  private readonly makeTripRule: () => TripRule;
  private readonly openPeriods: Backoff;
  private readonly successThreshold: number;
  private readonly failureThreshold: number;
  private readonly lastSuccess: LastSuccess;
  private readonly probeTimeoutMs: number;
  protected readonly random: (() => number) | undefined;

  constructor(
    options: CircuitOptions,
    protected readonly clock: Clock,
  ) {
    const { openMs = 30_000, successThreshold = 2, probeTimeoutMs = 60_000 } = options;
    this.openPeriods = typeof openMs === 'number' ? { delayMs: () => openMs } : toBackoff(openMs);
    this.successThreshold = successThreshold;
    this.failureThreshold = options.failureThreshold ?? DEFAULT_FAILURE_THRESHOLD;
    this.lastSuccess = new LastSuccess(clock);
    this.probeTimeoutMs = probeTimeoutMs;
    this.random = options.random;
    this.makeTripRule = tripRuleMaker(options, clock);
    this.tripRule = this.makeTripRule();
  }

  /** The circuit as of now. */
  get current(): Circuit {
    if (this.circuit.state !== 'closed')
      this.moveTo(machine.elapse(this.circuit, this.clock.monotonic()));
    return this.circuit;
  }

  get retryAfterMs(): number {
    return machine.retryAfterMs(this.current, this.clock.monotonic());
  }

  get record(): BreakerRecord {
    return { lastSuccessAt: this.lastSuccess.at, failureThreshold: this.failureThreshold };
  }

  /** Admits a call and returns the circuit to report its result with, or refuses it. */
  admit(): Circuit | Refusal {
    if (this.circuit.state === 'closed') return this.circuit;
    const now = this.clock.monotonic();
    this.moveTo(machine.elapse(this.circuit, now));
    return this.admitProbe(now);
  }

  succeeded(admitted: Circuit): void {
    this.lastSuccess.success();
    if (admitted.generation !== this.circuit.generation) return;
    if (admitted.state === 'closed') this.tripRule.success();
    else if (admitted.state === 'half-open')
      this.moveTo(machine.passProbe(admitted, this.successThreshold));
  }

  failed(admitted: Circuit, error: unknown): void {
    this.lastSuccess.failure();
    if (admitted.generation !== this.circuit.generation) return;
    if (admitted.state === 'closed' && !this.tripRule.failure()) return;
    const moment = { now: this.clock.monotonic(), wallNow: this.clock.now() };
    const periodMs = (opening: number, previousMs?: number): number =>
      this.openPeriods.delayMs(opening, previousMs, this.random?.());
    this.moveTo(machine.open(admitted, moment, periodMs), error);
  }

  /** The call ended in a way that says nothing about the dependency. */
  inconclusive(admitted: Circuit): void {
    if (admitted.generation !== this.circuit.generation) return;
    if (admitted.state === 'half-open') this.moveTo(machine.releaseProbe(admitted));
  }

  isolate(): void {
    this.moveTo(machine.isolate(this.circuit, this.clock.now()));
  }

  reset(): void {
    this.moveTo(machine.close(this.circuit));
  }

  private admitProbe(now: number): Circuit | Refusal {
    const { circuit } = this;
    // A listener may have reset it on hearing that it was half-open.
    if (circuit.state === 'closed') return circuit;
    const retryAfterMs = machine.retryAfterMs(circuit, now);
    if (circuit.state !== 'half-open' || retryAfterMs > 0) {
      const isIsolated = circuit.state === 'isolated';
      return { state: 'refused', retryAfterMs, openedAt: circuit.openedAt, isIsolated };
    }
    this.moveTo(machine.startProbe(circuit, now, this.probeTimeoutMs));
    return this.circuit;
  }

  protected moveTo(circuit: Circuit, error?: unknown): void {
    const previous = this.circuit;
    if (circuit === previous) return;
    this.circuit = circuit;
    if (circuit.state === 'closed') this.tripRule = this.makeTripRule();
    if (circuit.state !== previous.state) this.changes.emit({ circuit, error });
  }
}
