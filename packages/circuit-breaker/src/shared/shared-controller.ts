import { describeError, errorLine, truncate, type Clock } from '@holdfast/core';

import { close, elapse, type Circuit, type HalfOpenCircuit } from '../machine/circuit';
import { CircuitController, type CircuitOptions, type Refusal } from '../machine/controller';
import type { FailureFacts } from '../machine/weak-evidence';
import { stateAt, toCircuit, toRecord, type CircuitRecord, type CircuitStore } from './store';
import { StoreLink, type Change } from './store-link';

// An instance that keeps failing while others succeed has trouble of its own, such as its network.
const MAX_OPENINGS_WITHOUT_SUCCESS = 2;
// The share of the open period by which instances differ in when they come to probe.
const STAGGER = 0.1;
const READ_UNDER_WAY_MS = 50;
const MAX_CAUSE_LENGTH = 300;

const never = (): boolean => false;
const always = (): boolean => true;

/** Keeps a circuit in step with the fleet's. Whatever it cannot share, it does by itself. */
export class SharedController extends CircuitController {
  private readonly link: StoreLink;
  /** The circuit is open for the whole fleet, not only here. */
  private isFleetWide = false;
  private openingsWithoutSuccess = 0;
  private cause: string | undefined;
  /** When a caller who waits for the probe is to come back. */
  private wakeAt = -Infinity;

  constructor(options: CircuitOptions & { name: string; store: CircuitStore }, clock: Clock) {
    super(options, clock);
    this.link = new StoreLink(options.name, options.store, clock, (record, changedAt) =>
      this.follow(record, changedAt),
    );
  }

  /** Looking counts as use, or a paused worker would never learn that the circuit has closed. */
  override get current(): Circuit {
    this.link.refresh();
    return super.current;
  }

  /** Those who wait come back one after another, and look first, so that few come for the same probe. */
  override get retryAfterMs(): number {
    const waitMs = super.retryAfterMs;
    const { link, wakeAt } = this;
    if (waitMs > 0 || !this.isFleetWide || link.isAlone || link.askedAt >= wakeAt) return waitMs;
    const earlyMs = Math.ceil(wakeAt - this.clock.monotonic());
    if (earlyMs > 0) return earlyMs;
    void link.exchange();
    return READ_UNDER_WAY_MS;
  }

  /** As `admit`, but a first call waits to learn the circuit, and a probe for its lease. */
  admitWithFleet(isRedelivery: boolean): Circuit | Refusal | Promise<Circuit | Refusal> {
    const { link } = this;
    if (link.isWorthWaitingFor) return link.catchUp().then(() => this.admitWithFleet(isRedelivery));
    const admitted = this.admit(isRedelivery);
    if (admitted.state !== 'half-open' || !this.isFleetWide) {
      link.refresh();
      return admitted;
    }
    const leased = this.publish(never);
    if (link.isAlone) return admitted;
    return leased.then(() =>
      this.circuit === admitted ? admitted : this.admitWithFleet(isRedelivery),
    );
  }

  override succeeded(admitted: Circuit): void {
    this.openingsWithoutSuccess = 0;
    super.succeeded(admitted);
  }

  protected override passProbe(admitted: HalfOpenCircuit): void {
    const wasFleetsProbe = this.isFleetWide;
    super.passProbe(admitted);
    if (wasFleetsProbe) this.publishProgress();
  }

  protected override openForRedeliveries(admitted: HalfOpenCircuit): void {
    super.openForRedeliveries(admitted);
    if (this.isFleetWide) this.publishProgress();
  }

  override inconclusive(admitted: Circuit): void {
    const wasFleetsProbe = this.isFleetWide && admitted === this.circuit;
    super.inconclusive(admitted);
    if (wasFleetsProbe) this.publishProgress();
  }

  override failed(admitted: Circuit, error: unknown, facts: FailureFacts): void {
    const before = this.circuit;
    super.failed(admitted, error, facts);
    const { circuit } = this;
    if (circuit === before || circuit.state !== 'open') return;
    if (facts.isThrottled) return this.keepToItself();

    this.cause = truncate(errorLine(describeError(error)), MAX_CAUSE_LENGTH);
    if (this.isFleetWide) {
      void this.publish(never);
      // Another instance gets the next probe, in case the trouble is only here.
      this.circuit = { ...circuit, until: circuit.until + circuit.openMs * STAGGER };
      this.wakeAt = this.circuit.until;
    } else if (this.openingsWithoutSuccess++ < MAX_OPENINGS_WITHOUT_SUCCESS) {
      this.isFleetWide = true;
      this.wakeAt = circuit.until;
      void this.publish((theirs) => stateAt(theirs, this.clock.now()) === 'closed');
    }
  }

  override isolate(): void {
    this.isFleetWide = true;
    this.cause = undefined;
    super.isolate();
    void this.publish(always);
  }

  override reset(): void {
    this.isFleetWide = false;
    super.reset();
    // A reset that was held up by the store must not undo what has happened since.
    void this.publish(() => !this.link.isAlone);
  }

  override retire(): void {
    super.retire();
    this.link.retire();
  }

  protected override moveTo(circuit: Circuit, error?: unknown): void {
    if (circuit.state === 'closed') this.isFleetWide = false;
    super.moveTo(circuit, error);
  }

  /** A dependency that says "slow down" is up. Stopping the fleet would only bring it all back at once. */
  private keepToItself(): void {
    if (this.isFleetWide) void this.publish(never, close(this.circuit));
    this.isFleetWide = false;
  }

  // A listener may have isolated or reset the circuit, and that has been published with its own rule.
  private publishProgress(): void {
    if (this.circuit.state !== 'isolated') void this.publish(never);
  }

  private publish(overrules: Change['overrules'], circuit = this.circuit): Promise<void> {
    const now = this.clock.monotonic();
    const record = toRecord(circuit, { now, wallNow: this.clock.now() });
    if (circuit.state === 'half-open' && this.reservedUntil > now)
      record.reservedMs = Math.round(this.reservedUntil - now);
    const cause = circuit.state === 'closed' ? undefined : this.cause;
    return this.link.send({ record: { ...record, cause }, overrules });
  }

  private follow(record: CircuitRecord, changedAt: number): void {
    const now = this.clock.monotonic();
    const written = toCircuit(record, changedAt, this.circuit.generation + 1);
    const circuit = elapse(written, now);
    if (circuit.state === 'closed' && this.circuit.state === 'closed') return;
    const staggerMs = (record.openMs ?? 0) * STAGGER * (this.random ?? Math.random)();
    this.wakeAt = (circuit.state === 'open' ? circuit.until : now) + staggerMs;
    if (record.reservedMs) this.reservedUntil = changedAt + record.reservedMs;
    else this.reserveProbe(written, changedAt);
    this.cause = record.cause;
    this.isFleetWide = true;
    this.moveTo(circuit);
  }
}
