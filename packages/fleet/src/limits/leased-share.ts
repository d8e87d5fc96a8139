import { randomBytes } from 'node:crypto';

import {
  backgroundClock,
  describeError,
  log,
  sleep,
  systemClock,
  type Clock,
  type LoggerOption,
  type Timer,
} from '@holdfast/core';
import { timeout, type LimitShare, type ShareUser, type TimeoutPolicy } from '@holdfast/policies';

import { Demand } from './demand';
import { allowedShare, freeOf } from './divide';
import { LEASE_MS, standing, type Holder, type QuotaRows, type Rival } from './holders';

export interface LeaseSettings {
  rows: QuotaRows;
  timeoutMs: number;
  logger?: LoggerOption;
  random(): number;
}

// A small fleet can afford to look often, and so follows a change of load sooner.
const REFRESH = { perHolderMs: 250, leastMs: 1_000, mostMs: 5_000, jitter: 0.1 };
const RENEW_AFTER_MS = 7_500;
const TIMER_LOST_AFTER_MS = REFRESH.mostMs + 1_000;
const LEAVE_AFTER_MS = 30_000;
// In a large fleet, a change is written early only if it is this much of the share, or of a mean one.
const WORTH_WRITING = 0.25;
const SCARCE = { permitsEach: 0.6, lightDemand: 1.5 };
const RACE_BACKOFF_MS = 150;
const QUICK_RETRIES = 5;
const SHARE_WITHOUT_TABLE = 0.05;

/** One limiter's lease on part of a quota. It is renewed while the limiter is in use, and then given back. */
export class LeasedShare implements LimitShare {
  isJoining = false;
  private readonly id = randomBytes(6).toString('base64url');
  private readonly rowName: string;
  private readonly timeLimit: TimeoutPolicy;
  private readonly timers: Clock;
  private readonly demand: Demand;
  /** An exchange is under way or due. */
  private isActive = false;
  private share = 0;
  /** How much more it may have as soon as it needs it. */
  private untaken = 0;
  private holders = 1;
  private renewedAt = -Infinity;
  private joinedAt = 0;
  private answeredAt = -Infinity;
  private lastCallAt = -Infinity;
  private failures = 0;
  private next: Timer | undefined;

  constructor(
    private readonly user: ShareUser,
    private readonly settings: LeaseSettings,
  ) {
    // Shares of different windows cannot be added up.
    this.rowName = `${user.name} per ${user.perMs} ms`;
    this.demand = new Demand(user);
    this.timeLimit = timeout({ ms: settings.timeoutMs, clock: user.clock });
    this.timers = user.clock === systemClock ? backgroundClock : user.clock;
  }

  get expected(): number {
    const withinReach = this.share + (this.failures > 0 ? 0 : this.untaken);
    return withinReach || Math.ceil(this.user.limit / this.holders);
  }

  permits(now: number): number {
    // A process that was frozen may have lost its lease. One that is cut off has nothing better to go by.
    return this.failures > 0 || now - this.renewedAt < LEASE_MS ? this.share : 0;
  }

  noteCall(now: number): void {
    this.lastCallAt = now;
    this.demand.noteCall();
    // A test's virtual time drops its timers when it stops, and a module's limiter outlives the test.
    if (this.next && now - this.answeredAt > TIMER_LOST_AFTER_MS) this.whenDue();
    if (this.isActive) return;
    this.isActive = true;
    this.isJoining = now - this.answeredAt >= LEAVE_AFTER_MS;
    if (this.isJoining) this.joinedAt = now;
    // From a microtask, so that the claim counts all the calls of a burst.
    void Promise.resolve().then(() => this.exchange());
  }

  leave(): void {
    this.lastCallAt = -Infinity;
    if (this.next) this.whenDue();
  }

  private isUnusedFor(durationMs: number): boolean {
    const { clock, queued } = this.user;
    return queued() === 0 && clock.monotonic() - this.lastCallAt >= durationMs;
  }

  private get refreshMs(): number {
    return Math.min(Math.max(this.holders * REFRESH.perHolderMs, REFRESH.leastMs), REFRESH.mostMs);
  }

  private whenDue(): void {
    this.next?.cancel();
    this.next = undefined;
    // With no share and no calls it has nothing to tell or to ask, until the next call.
    if (this.share === 0 && this.isUnusedFor(this.refreshMs)) this.isActive = false;
    else void this.exchange();
  }

  /** Never rejects. */
  private async exchange(): Promise<void> {
    const { user } = this;
    const isLeaving = this.isUnusedFor(LEAVE_AFTER_MS);
    if (isLeaving) this.share = 0;
    const demand = isLeaving ? 0 : this.demand.measure(user.clock.monotonic(), this.isJoining);
    const hasSettled = await this.negotiate(demand);
    this.isJoining = false;
    this.answeredAt = isLeaving ? -Infinity : user.clock.monotonic();
    if (isLeaving) {
      this.isActive = false;
      if (!this.isUnusedFor(LEAVE_AFTER_MS)) this.noteCall(this.lastCallAt);
      return;
    }
    const jitter = 1 - REFRESH.jitter * this.settings.random();
    this.next = this.timers.setTimer(
      () => this.whenDue(),
      this.delayMs(hasSettled, demand) * jitter,
    );
    user.onAnswer();
  }

  private delayMs(hasSettled: boolean, demand: number): number {
    if (!hasSettled && this.failures <= QUICK_RETRIES) return REFRESH.leastMs;
    const { limit, clock } = this.user;
    // With far fewer permits than instances, one that may soon be idle is passed on sooner.
    const isScarce = limit < this.holders * SCARCE.permitsEach && demand < SCARCE.lightDemand;
    const usualMs = isScarce && this.share > 0 ? this.refreshMs / 2 : this.refreshMs;
    // A newcomer is still learning its demand.
    return Math.max(Math.min(usualMs, clock.monotonic() - this.joinedAt), REFRESH.leastMs);
  }

  /** Says whether the row now has what this instance asked for. Losing races for it is no outage. */
  private async negotiate(demand: number): Promise<boolean> {
    const { random } = this.settings;
    const draw = random();
    let lost = 0;
    try {
      await this.timeLimit.execute(async ({ signal }) => {
        while (!(await this.tryLease(demand, draw, signal)))
          await sleep(random() * RACE_BACKOFF_MS * 2 ** lost++, signal, this.timers);
      });
    } catch (error) {
      if (lost === 0 && demand > 0) this.failed(error);
      return false;
    }
    this.succeeded();
    return true;
  }

  /** Says false if another instance wrote first. */
  private async tryLease(demand: number, draw: number, signal: AbortSignal): Promise<boolean> {
    const { id, user, rowName } = this;
    const { limit, spanMs, clock } = user;
    const { rows } = this.settings;
    const row = await rows.read(rowName, signal);
    signal.throwIfAborted();
    const holders = row ? standing(row, spanMs, this.failures > 0) : [];
    const rivals = holders.filter((holder) => holder.id !== id);
    const own = holders.find((holder) => holder.id === id);
    // Without a share, calls may have been refused at once.
    const isWaiting = user.queued() > 0 || (this.share === 0 && !this.isUnusedFor(this.refreshMs));
    const { headroom } = this.demand;
    const claim = { limit, demand, isWaiting, headroom, rivals, draw };
    const allowed = demand > 0 ? allowedShare(claim) : 0;
    const share = Math.min(allowed, user.used() + headroom);
    this.untaken = allowed - share;
    this.holders = rivals.filter((rival) => rival.demand > 0).length + 1;
    if (share === 0 && this.share === 0 && !own?.share && !isWaiting) return true;
    if (own && this.mayStand(own, { share, demand }, rivals)) return true;

    // Lowered before the write and raised after it, so the row never shows less than is in use.
    this.share = Math.min(this.share, share);
    const startedAt = clock.monotonic();
    const entry = { id, share, used: user.used(), demand };
    if (!(await rows.write(rowName, [...rivals, entry], row?.version, signal))) return false;
    signal.throwIfAborted();
    this.share = share;
    this.renewedAt = startedAt;
    if (row?.damage) {
      const fields = { limit: user.name, error: describeError(row.damage) };
      log(
        this.settings.logger,
        'warn',
        fields,
        "The limit's row was damaged, and has been replaced",
      );
    }
    return true;
  }

  /** Whether what the row says of this instance is near enough to what it would write. */
  private mayStand(own: Holder, next: Pick<Holder, 'share' | 'demand'>, rivals: Rival[]): boolean {
    const { limit, clock } = this.user;
    const isDue = this.failures > 0 || clock.monotonic() - this.renewedAt >= RENEW_AFTER_MS;
    if (isDue || next.demand === 0 || own.share !== this.share) return false;
    if (own.share > freeOf(limit, rivals) || (own.share === 0 && next.share > 0)) return false;
    if (Math.abs(next.share - own.share) > this.demand.headroom / 2) return false;
    const tolerance = (WORTH_WRITING * this.refreshMs) / REFRESH.mostMs;
    const isNear = (was: number, is: number, least: number): boolean =>
      Math.abs(is - was) <= tolerance * Math.max(was, least);
    const mean = limit / this.holders;
    return isNear(own.share, next.share, mean) && isNear(own.demand, next.demand, limit / 4);
  }

  private succeeded(): void {
    const fields = { limit: this.user.name };
    if (this.failures > 0) log(this.settings.logger, 'info', fields, 'The limit store is back');
    this.failures = 0;
  }

  private failed(error: unknown): void {
    const { name, limit } = this.user;
    if (this.isJoining) this.share = Math.ceil(limit * SHARE_WITHOUT_TABLE);
    if (this.failures++ > 0) return;
    const fields = { limit: name, share: this.share, error: describeError(error) };
    const line =
      'The limit store cannot be used, so this instance keeps its current share of the limit';
    log(this.settings.logger, 'warn', fields, line);
  }
}
