import { Tally } from './tally';

const SECOND_MS = 1_000;
const LEAST_PER_SECOND = 0.15;
const RESTART_PER_SECOND = 0.5;

// Overload is a second or more with clearly over one throttled call to two accepted ones. A lower
// bar would be met by chance where a few calls are throttled at any rate.
const OVERLOAD = { odds: 0.5, excessCalls: 5 };
const CUT_TO = 0.8;
// What an accepted call adds to the rate, for each second since the last cut: 40% in 15 seconds.
const GAIN = 0.003;
// What it adds after a restart: the rate nearly triples each second.
const RESTART_GAIN = 1;
const LIFT_AFTER_MS = 60_000;
// This many throttled calls in a row mean that the dependency takes nothing for now.
const REFUSAL_CALLS = 30;

// Cuts end at a floor, which is this part of the rate that was accepted. The calls made near it
// show whether slowing down helps. A fleet that restarts together takes longer to settle.
const FLOOR = 1 / 3;
const NEAR_FLOOR = 1.5;
const TRIAL = { throttled: 6, ms: 5_000, afterRestartMs: 45_000 };
const FEW_THROTTLED_ODDS = 0.25;
const CLEARLY_BETTER = 1.4;
const BACKGROUND = { margin: 2, keptMs: 5 * 60_000 };

/** The time from an overload until the limit is lifted. */
interface Slowdown {
  overload: Tally;
  floor: number;
  trialMs: number;
  trial?: Tally;
}

/**
 * Finds how many calls a second a dependency allows. On overload it drops below the rate that was
 * accepted. From then on throttling cuts the rate, and accepted calls raise it. Throttling that goes on at
 * the floor is background: it does not depend on our rate, so only what exceeds it counts.
 */
export class AdaptiveRate {
  perSecond = Infinity;
  /** Starts at a throttled call, and ends once enough calls are accepted to make up for it. */
  private spell: Tally | undefined;
  private slowdown: Slowdown | undefined;
  private background = { odds: 0, until: -Infinity };
  /** The throttled calls since the last accepted one. */
  private inARow: Tally | undefined;
  private cutAt = 0;

  /** Whether it must be told of calls that were accepted. */
  get isMeasuring(): boolean {
    return this.spell !== undefined || this.perSecond !== Infinity;
  }

  /** Starts from the least rate, and speeds up within seconds. */
  restart(now: number): void {
    this.setRate(RESTART_PER_SECOND, now);
    this.slowdown = undefined;
  }

  accepted(now: number): void {
    const { spell, slowdown } = this;
    this.inARow = undefined;
    if (spell) spell.accepted++;
    if (spell && spell.odds <= this.toleratedOdds(now)) this.spell = undefined;
    if (this.perSecond === Infinity) return;

    const calmMs = now - this.cutAt;
    if (calmMs > LIFT_AFTER_MS) this.lift(now);
    else if (slowdown) this.grow(slowdown, (GAIN * calmMs) / SECOND_MS);
    else this.perSecond += RESTART_GAIN;
  }

  throttled(now: number): void {
    const { slowdown } = this;
    const trial = slowdown?.trial;
    const spell = (this.spell ??= new Tally(now));
    const inARow = (this.inARow ??= new Tally(now));
    spell.throttled++;
    inARow.throttled++;
    if (trial) trial.throttled++;

    if (this.isRefusal(inARow, now)) this.restart(now);
    else if (slowdown && trial && isOver(trial, slowdown, now)) this.conclude(slowdown, trial, now);
    else if (slowdown && this.needsCut(spell, now)) this.cut(slowdown, now);
    else if (!slowdown && this.isOverload(spell, now)) this.slowDown(spell, now);
  }

  private backgroundOdds(now: number): number {
    return now < this.background.until ? this.background.odds : 0;
  }

  private toleratedOdds(now: number): number {
    return (this.slowdown ? 0 : OVERLOAD.odds) + BACKGROUND.margin * this.backgroundOdds(now);
  }

  private isOverload({ startedAt, accepted, throttled }: Tally, now: number): boolean {
    const odds = this.toleratedOdds(now);
    const excess = throttled - accepted * odds;
    return now - startedAt >= SECOND_MS && excess >= OVERLOAD.excessCalls * (1 + odds);
  }

  private isRefusal({ startedAt, throttled }: Tally, now: number): boolean {
    const leastCalls = REFUSAL_CALLS * (1 + this.backgroundOdds(now));
    return throttled >= leastCalls && now - startedAt >= SECOND_MS;
  }

  private needsCut(spell: Tally, now: number): boolean {
    if (this.backgroundOdds(now) > 0) return this.isOverload(spell, now);
    // Calls that were under way together are throttled together, and are worth one cut.
    return now - this.cutAt >= SECOND_MS;
  }

  private slowDown(overload: Tally, now: number): void {
    const accepted = Math.min(overload.acceptedPerSecond(now), this.perSecond);
    const trialMs = this.perSecond === Infinity ? TRIAL.ms : TRIAL.afterRestartMs;
    this.slowdown = { overload, floor: Math.max(accepted * FLOOR, LEAST_PER_SECOND), trialMs };
    this.setRate(accepted * CUT_TO * (1 + this.backgroundOdds(now)), now);
  }

  private cut(slowdown: Slowdown, now: number): void {
    this.setRate(Math.max(this.perSecond * CUT_TO, slowdown.floor), now);
    if (this.perSecond === slowdown.floor) slowdown.trial ??= new Tally(now);
  }

  private grow(slowdown: Slowdown, gain: number): void {
    this.perSecond += gain;
    if (this.perSecond > slowdown.floor * NEAR_FLOOR) slowdown.trial = undefined;
    else if (slowdown.trial) slowdown.trial.accepted++;
  }

  /** Goes lower if slowing down has helped, though not enough. Otherwise what is left is background. */
  private conclude(slowdown: Slowdown, trial: Tally, now: number): void {
    const hasHelped = trial.acceptedShare > CLEARLY_BETTER * slowdown.overload.acceptedShare;
    const areFew = trial.odds < FEW_THROTTLED_ODDS;
    slowdown.trial = undefined;
    if (hasHelped && !areFew) {
      slowdown.overload = trial;
      slowdown.floor = Math.max(slowdown.floor * FLOOR, LEAST_PER_SECOND);
      return;
    }
    // The overload's calls count too: where most are throttled, a trial alone has few accepted ones.
    const odds = areFew ? trial.odds : Math.max(trial.odds, slowdown.overload.odds);
    this.background = { odds, until: now + BACKGROUND.keptMs };
    if (!areFew) this.lift(now);
  }

  private lift(now: number): void {
    this.setRate(Infinity, now);
    this.slowdown = undefined;
  }

  private setRate(perSecond: number, now: number): void {
    this.perSecond = Math.max(perSecond, LEAST_PER_SECOND);
    this.cutAt = now;
    this.spell = undefined;
  }
}

function isOver(trial: Tally, { trialMs }: Slowdown, now: number): boolean {
  const hasEnough = trial.throttled >= TRIAL.throttled && trial.accepted > 0;
  return hasEnough && now - trial.startedAt >= trialMs;
}
