import { figure, HoldfastError } from '@holdfast/core';
import { isTryLater, type Action } from '@holdfast/recovery';

import type { App, Approach, Order } from './approaches';
import { Dependency } from './dependency';
import { Dispatcher, START_UP_MS } from './dispatcher';
import { MAX_DELIVERIES, type Outage } from './options';
import { seededRandom } from './random';
import { VirtualClock } from '../clocks/virtual-clock';

/** The state at one moment of a rehearsal. */
export interface RehearsalSample {
  /** From the start of the outage. */
  atMs: number;
  /** Messages that have arrived, and are neither done nor dead-lettered. */
  backlog: number;
  /** Calls to the dependency since the last sample. */
  callsPerSecond: number;
}

/** The results of one approach. */
export interface RehearsalFigures {
  name: string;
  /** Good messages that were dead-lettered, or that expired. */
  deadLetters: number;
  /** Bad messages that were dead-lettered, as they should be. */
  badDeadLetters: number;
  /** Calls that failed because of the outage. */
  callsWhileDown: number;
  /** Calls that got a 429, in the outage or after it. */
  throttledCalls: number;
  scheduledCopies: number;
  /** From the outage's end until its last good message is done. `null` if a good one was dead-lettered. */
  clearedAfterMs: number | null;
  /** From arrival until done, for the outage's good messages that were done. `null` if none was. */
  medianWaitMs: number | null;
  longestWaitMs: number | null;
  /** The longest that a bad message took to be dead-lettered. `null` if there was none. */
  longestBadWaitMs: number | null;
  timeline: RehearsalSample[];
}

interface Message extends Order {
  deliveries: number;
  arrivedAt: number;
}

const MAX_DELIVERY_COUNT = 10;
// A bad message is recognised only while others succeed, so traffic continues after the outage. It is
// capped, because a policy may keep a message for a day, which would take minutes to simulate.
const TRAFFIC_FOR_BAD_MS = 3 * 3_600_000;
const SAMPLES_IN_OUTAGE = 240;
const SHORTEST_SAMPLE_MS = 1_000;

function quantile(values: number[], share: number): number | null {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)] ?? null;
}

/** Spreads a share of the indexes evenly. */
const isAmong = (index: number, share: number): boolean =>
  Math.floor((index + 1) * share) > Math.floor(index * share);

/** Simulates one outage with one approach. */
export class OutageSimulation {
  // The outage begins at 0.
  private readonly clock = new VirtualClock(-START_UP_MS);
  private readonly dependency: Dependency;
  private readonly dispatcher: Dispatcher<Message>;
  private arrived = 0;
  private backlog = 0;
  /** The outage's messages that are not finished. */
  private readonly left = { good: 0, bad: 0 };
  private clearedAt = 0;
  private deliveries = 0;
  private deadLetters = 0;
  private readonly goodWaitsMs: number[] = [];
  private readonly badWaitsMs: number[] = [];
  private scheduledCopies = 0;

  constructor(
    private readonly outage: Outage,
    private readonly approach: Approach,
  ) {
    const { clock } = this;
    const runtime = { clock, random: seededRandom(outage.seed) };
    this.dependency = new Dependency(outage, runtime);
    const environment = { ...runtime, dependency: this.dependency };
    const apps = Array.from({ length: outage.instances }, approach.setUp(environment));
    this.dispatcher = new Dispatcher(apps, outage.concurrency, environment, (message, app) =>
      this.deliver(message, app),
    );
  }

  async run(): Promise<RehearsalFigures> {
    const { clock, dependency, outage } = this;
    const stepMs = Math.max(Math.ceil(outage.outageMs / SAMPLES_IN_OUTAGE), SHORTEST_SAMPLE_MS);
    const timeline: RehearsalSample[] = [];
    await clock.advance(START_UP_MS);
    this.arrive();
    while (clock.monotonic() < outage.outageMs || this.backlog > 0) {
      const callsBefore = dependency.calls;
      await clock.advance(stepMs);
      this.failIfEndless();
      const callsPerSecond = ((dependency.calls - callsBefore) * 1_000) / stepMs;
      timeline.push({ atMs: clock.monotonic(), backlog: this.backlog, callsPerSecond });
    }
    const clearedAfterMs = Math.max(0, Math.round(this.clearedAt - outage.outageMs));
    return {
      name: this.approach.name,
      deadLetters: this.deadLetters,
      badDeadLetters: this.badWaitsMs.length,
      callsWhileDown: dependency.callsWhileDown,
      throttledCalls: dependency.throttledCalls,
      scheduledCopies: this.scheduledCopies,
      clearedAfterMs: this.deadLetters > 0 ? null : clearedAfterMs,
      medianWaitMs: quantile(this.goodWaitsMs, 0.5),
      longestWaitMs: quantile(this.goodWaitsMs, 1),
      longestBadWaitMs: quantile(this.badWaitsMs, 1),
      timeline,
    };
  }

  /** Messages keep arriving until every message from the outage is finished. */
  private arrive(): void {
    const { clock, outage, left } = this;
    const sinceEndMs = clock.monotonic() - outage.outageMs;
    const isNeeded = left.good > 0 || (left.bad > 0 && sinceEndMs < TRAFFIC_FOR_BAD_MS);
    if (sinceEndMs >= 0 && !isNeeded) return;
    const isBad = sinceEndMs < 0 && isAmong(this.arrived, outage.badShare);
    const expiresAt = outage.lifetimeMs && clock.now() + outage.lifetimeMs;
    this.backlog++;
    if (sinceEndMs < 0) left[isBad ? 'bad' : 'good']++;
    this.dispatcher.enqueue({
      id: String(this.arrived),
      history: { attempt: 1, expiresAt },
      isBad,
      deliveries: 0,
      arrivedAt: clock.monotonic(),
    });
    const nextAt = Math.round((++this.arrived * 1_000) / outage.ratePerSecond);
    clock.setTimer(() => this.arrive(), nextAt - clock.monotonic());
  }

  private async deliver(message: Message, app: App): Promise<void> {
    // Past the limit a message is dropped, so that a retry loop with no delay cannot stop the clock.
    if (++this.deliveries > MAX_DELIVERIES) return;
    message.deliveries++;
    if (this.clock.now() > (message.history.expiresAt ?? Infinity))
      return this.finish(message, 'dead-letter');
    this.apply(message, await app.process(message));
  }

  private apply(message: Message, action: Action): void {
    if (isTryLater(action)) {
      this.scheduledCopies++;
      message.history = action.next;
      message.deliveries = 0;
      this.clock.setTimer(() => this.dispatcher.enqueue(message), action.delayMs);
    } else if (action.action === 'abandon' && message.deliveries < MAX_DELIVERY_COUNT) {
      this.dispatcher.abandon(message);
    } else {
      this.finish(message, action.action === 'complete' ? 'complete' : 'dead-letter');
    }
  }

  private finish({ arrivedAt, isBad }: Message, how: 'complete' | 'dead-letter'): void {
    const now = this.clock.monotonic();
    this.backlog--;
    if (how === 'dead-letter' && !isBad) this.deadLetters++;
    if (arrivedAt >= this.outage.outageMs) return;
    this.left[isBad ? 'bad' : 'good']--;
    if (isBad) this.badWaitsMs.push(now - arrivedAt);
    else if (how === 'complete') {
      this.goodWaitsMs.push(now - arrivedAt);
      this.clearedAt = now;
    }
  }

  private failIfEndless(): void {
    if (Math.max(this.deliveries, this.dependency.calls) <= MAX_DELIVERIES) return;
    throw new HoldfastError(
      `rehearse: "${this.approach.name}" had not cleared its backlog after ${figure(MAX_DELIVERIES)} deliveries or calls. Lengthen its waits, or lower the rate.`,
    );
  }
}
