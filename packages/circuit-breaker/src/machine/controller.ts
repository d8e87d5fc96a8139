import { toBackoff, type Backoff, type BackoffOption } from '@holdfast/backoff';
import type { BreakerRecord } from '@holdfast/classification';
import { Emitter, type Clock } from '@holdfast/core';

import * as machine from './circuit';
import type { Circuit } from './circuit';
import { LastSuccess } from './last-success';
import { DEFAULT_FAILURE_THRESHOLD, tripRuleMaker, type TripOptions } from '../trip/options';
import type { TripRule } from '../trip/rules';
import { WeakEvidence, type FailureFacts } from './weak-evidence';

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

// How long a probe that has fallen due is kept for a fresh message, at most.
const LONGEST_RESERVATION_MS = 30_000;
// So that one absurd Retry-After cannot cut a dependency off for days.
const LONGEST_STATED_WAIT_MS = 3_600_000;
// Without an end, the circuits of keys that never come back would be kept for ever.
const ABANDONED_AFTER_MS = 10 * 60_000;

/** Holds one circuit and moves it through the state machine: admit now, report later. */
export class CircuitController {
  readonly changes = new Emitter<CircuitChange>();

  protected circuit = machine.NEW_CIRCUIT;
  /** A message that has failed before is a poor probe, so until then the next probe is kept for a fresh one. */
  protected reservedUntil = -Infinity;
  private movedAt = 0;
  private readonly weakEvidence: WeakEvidence;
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
    this.weakEvidence = new WeakEvidence(clock);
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

  /** It is closed, or has long been waiting for a probe that no call has come to make. */
  get isIdle(): boolean {
    if (this.circuit.state === 'closed') return true;
    const { circuit, movedAt } = this;
    const dueAt =
      circuit.state === 'half-open'
        ? Math.max(movedAt, this.reservedUntil)
        : (circuit.until ?? Infinity);
    return this.clock.monotonic() - dueAt >= ABANDONED_AFTER_MS;
  }

  /** Closes the circuit in this process only, so that no gauge or alert goes on showing it. */
  retire(): void {
    if (this.circuit.state !== 'closed') this.moveTo(machine.close(this.circuit));
  }

  get record(): BreakerRecord {
    return { lastSuccessAt: this.lastSuccess.at, failureThreshold: this.failureThreshold };
  }

  /** Admits a call and returns the circuit to report its result with, or refuses it. */
  admit(isRedelivery = false): Circuit | Refusal {
    if (this.circuit.state === 'closed') {
      this.tripRule.started?.();
      return this.circuit;
    }
    const now = this.clock.monotonic();
    this.moveTo(machine.elapse(this.circuit, now));
    return this.admitProbe(now, isRedelivery);
  }

  succeeded(admitted: Circuit): void {
    this.lastSuccess.success();
    this.weakEvidence.success();
    if (admitted.generation !== this.circuit.generation) return;
    if (admitted.state === 'closed') this.tripRule.success();
    else if (admitted.state === 'half-open') this.passProbe(admitted);
  }

  protected passProbe(admitted: machine.HalfOpenCircuit): void {
    this.reservedUntil = -Infinity;
    this.moveTo(machine.passProbe(admitted, this.successThreshold));
  }

  failed(admitted: Circuit, error: unknown, facts: FailureFacts): void {
    this.lastSuccess.failure();
    const isIgnored = this.weakEvidence.ignores(facts);
    if (admitted.generation !== this.circuit.generation) return;
    if (admitted.state === 'closed') {
      if (!isIgnored && this.tripRule.failure()) this.open(admitted, error, facts);
    } else if (admitted.state === 'half-open') {
      // A dependency that says "slow down" is up.
      if (isIgnored && facts.isThrottled) return this.passProbe(admitted);
      if (!facts.isRedelivery || facts.retryAfterMs > 0) return this.open(admitted, error, facts);
      if (facts.isInDoubt) return this.openForRedeliveries(admitted);
      // The fault may be the message's own, so a fresh one may probe at once.
      this.reserveProbe(admitted, this.clock.monotonic());
      this.inconclusive(admitted);
    }
  }

  /**
   * Where each failed probe costs a dead letter, redeliveries wait a whole open period. Elsewhere that
   * would let bad messages, which come back, keep good ones waiting for hours.
   */
  protected openForRedeliveries(admitted: machine.HalfOpenCircuit): void {
    const openings = admitted.openings + 1;
    const openMs = this.openPeriods.delayMs(openings, admitted.openMs, this.random?.());
    this.reservedUntil = this.clock.monotonic() + openMs;
    this.moveTo(machine.releaseProbe({ ...admitted, openings, openMs }));
  }

  private open(
    circuit: Circuit,
    error: unknown,
    { retryAfterMs, isThrottled }: FailureFacts,
  ): void {
    const moment = { now: this.clock.monotonic(), wallNow: this.clock.now() };
    const periodMs = (opening: number, previousMs?: number): number =>
      Math.max(
        this.openPeriods.delayMs(opening, previousMs, this.random?.()),
        Math.min(retryAfterMs, LONGEST_STATED_WAIT_MS),
      );
    const opened = machine.open(circuit, moment, periodMs);
    // Throttling is no fault of any message, so any may probe.
    if (isThrottled) this.reservedUntil = -Infinity;
    else this.reserveProbe(opened, moment.now);
    this.moveTo(opened, error);
  }

  /** Keeps the circuit's next probe for a fresh message, for one open period from when it is due. */
  protected reserveProbe(circuit: Circuit, changedAt: number): void {
    if (!('openMs' in circuit)) return;
    const dueAt = circuit.state === 'open' ? circuit.until : changedAt;
    this.reservedUntil = dueAt + Math.min(circuit.openMs, LONGEST_RESERVATION_MS);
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

  private admitProbe(now: number, isRedelivery: boolean): Circuit | Refusal {
    const { circuit } = this;
    // A listener may have reset it on hearing that it was half-open.
    if (circuit.state === 'closed') return circuit;
    const reservedMs = isRedelivery ? Math.ceil(this.reservedUntil - now) : 0;
    const retryAfterMs = Math.max(machine.retryAfterMs(circuit, now), reservedMs);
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
    this.movedAt = this.clock.monotonic();
    if (circuit.state === 'closed') this.tripRule = this.makeTripRule();
    if (circuit.state !== previous.state) this.changes.emit({ circuit, error });
  }
}
