import { HoldfastError } from '@holdfast/core';
import { isTryLater, type Action, type History } from '@holdfast/recovery';

import type { App, Approach } from './approaches';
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
  deadLetters: number;
  callsWhileDown: number;
  scheduledCopies: number;
  /** From the outage's end until its last message is done. `null` if any was dead-lettered instead. */
  clearedAfterMs: number | null;
  timeline: RehearsalSample[];
}

interface Message {
  id: string;
  history: History;
  deliveries: number;
  arrivedInOutage: boolean;
}

const MAX_DELIVERY_COUNT = 10;
const SAMPLES_IN_OUTAGE = 240;
const SHORTEST_SAMPLE_MS = 1_000;

/** Simulates one outage with one approach. */
export class OutageSimulation {
  // The outage begins at 0.
  private readonly clock = new VirtualClock(-START_UP_MS);
  private readonly dependency: Dependency;
  private readonly dispatcher: Dispatcher<Message>;
  private arrived = 0;
  private backlog = 0;
  private outageMessagesLeft = 0;
  private clearedAt = 0;
  private deliveries = 0;
  private deadLetters = 0;
  private scheduledCopies = 0;

  constructor(
    private readonly outage: Outage,
    private readonly approach: Approach,
  ) {
    const { clock } = this;
    this.dependency = new Dependency(outage, clock);
    const environment = { clock, random: seededRandom(outage.seed), call: this.dependency.call };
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
      callsWhileDown: dependency.callsWhileDown,
      scheduledCopies: this.scheduledCopies,
      clearedAfterMs: this.deadLetters > 0 ? null : clearedAfterMs,
      timeline,
    };
  }

  /** Messages keep arriving until every message from the outage is finished. */
  private arrive(): void {
    const { clock, outage } = this;
    const arrivedInOutage = clock.monotonic() < outage.outageMs;
    if (!arrivedInOutage && this.outageMessagesLeft === 0) return;
    const expiresAt = outage.lifetimeMs && clock.now() + outage.lifetimeMs;
    this.backlog++;
    if (arrivedInOutage) this.outageMessagesLeft++;
    this.dispatcher.enqueue({
      id: String(this.arrived),
      history: { attempt: 1, expiresAt },
      deliveries: 0,
      arrivedInOutage,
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
    this.carryOut(message, await app.process(message.id, message.history));
  }

  private carryOut(message: Message, action: Action): void {
    if (isTryLater(action)) {
      this.scheduledCopies++;
      const copy = { ...message, history: action.next, deliveries: 0 };
      this.clock.setTimer(() => this.dispatcher.enqueue(copy), action.delayMs);
    } else if (action.action === 'abandon' && message.deliveries < MAX_DELIVERY_COUNT) {
      this.dispatcher.abandon(message);
    } else {
      this.finish(message, action.action === 'complete' ? 'complete' : 'dead-letter');
    }
  }

  private finish({ arrivedInOutage }: Message, how: 'complete' | 'dead-letter'): void {
    this.backlog--;
    if (how === 'dead-letter') this.deadLetters++;
    if (arrivedInOutage && --this.outageMessagesLeft === 0) this.clearedAt = this.clock.monotonic();
  }

  private failIfEndless(): void {
    if (Math.max(this.deliveries, this.dependency.calls) <= MAX_DELIVERIES) return;
    throw new HoldfastError(
      `rehearse: "${this.approach.name}" had not cleared its backlog after ${MAX_DELIVERIES.toLocaleString('en-US')} deliveries or calls. Lengthen its waits, or lower the rate.`,
    );
  }
}
