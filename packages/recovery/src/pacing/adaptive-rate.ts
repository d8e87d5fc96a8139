// Calls are judged in rounds, each at least this big and this long.
const ROUND = { calls: 20, ms: 200 };
// A round is overloaded if it has less than this part of the accepted share that we expect.
const OVERLOADED_BELOW = 0.85;
// The rate then drops a little below what was accepted, so that retries under way can drain.
const CUT_TO = 0.9;
const LEAST_PER_SECOND = 0.5;
// While nothing is throttled the rate grows each second: gently at first, then faster and faster.
const GROWTH = { first: 1.05, afterPause: 1.5, most: 3, everyMs: 1_000, everyCalls: 4 };
// Slowing down does not help if it has gone on for this long, has halved our calls, and has left the
// accepted share within this factor of what it was.
const LEAST_TRIAL = { rounds: 3, ms: 5_000 };
const SAME_SHARE_WITHIN = 1.4;
const GIVE_UP_FOR_MS = 5 * 60_000;
const LEAST_EXPECTED_SHARE = 0.1;

interface Round {
  startedAt: number;
  accepted: number;
  throttled: number;
}

/** Overloaded rounds in a row, all with about the accepted share of the first. */
interface Trial {
  startedAt: number;
  callsPerSecond: number;
  share: number;
  rounds: number;
}

const newRound = (startedAt: number): Round => ({ startedAt, accepted: 0, throttled: 0 });

const callsPerSecondOf = ({ startedAt, accepted, throttled }: Round, now: number): number =>
  ((accepted + throttled) * 1_000) / (now - startedAt);

/**
 * Finds how many calls a second a dependency allows: it drops to the rate that was accepted, and
 * grows from there. Some throttling does not depend on our rate, so it also checks that slowing helps.
 */
export class AdaptiveRate {
  perSecond = Infinity;
  private round: Round | undefined;
  private growth = GROWTH.first;
  /** When the rate may next grow, if nothing is throttled before. */
  private growAfter = { time: 0, calls: 0 };
  /** The rate before it last grew, until a call is throttled. */
  private beforeGrowth = Infinity;
  private throttledInARow = 0;
  private trial: Trial | undefined;
  /** The share that is accepted however slowly we call, for as long as we believe it. */
  private atBest = { share: 1, until: 0 };

  /** Whether it must be told of calls that were accepted. */
  get isMeasuring(): boolean {
    return this.round !== undefined;
  }

  /** Starts from the least rate, as after a pause. */
  restart(now: number): void {
    this.perSecond = LEAST_PER_SECOND;
    this.growth = GROWTH.afterPause;
    this.growAfter = { time: now + GROWTH.everyMs, calls: 1 };
    this.round = newRound(now);
  }

  throttled(now: number): void {
    this.round ??= newRound(now);
    this.round.throttled++;
    this.perSecond = Math.min(this.perSecond, this.beforeGrowth);
    this.beforeGrowth = Infinity;
    // After a spell in which all was refused, a few good calls show its end. Otherwise they may be luck.
    const wasBlocked =
      ++this.throttledInARow >= ROUND.calls / 2 && this.perSecond === LEAST_PER_SECOND;
    this.growth = wasBlocked ? GROWTH.afterPause : GROWTH.first;
    this.growAfter = {
      time: now + GROWTH.everyMs,
      calls: wasBlocked ? GROWTH.everyCalls : ROUND.calls,
    };
    this.judge(this.round, now);
  }

  accepted(now: number): void {
    const { round, growAfter } = this;
    if (!round) return;
    round.accepted++;
    this.throttledInARow = 0;
    if (--growAfter.calls <= 0 && now >= growAfter.time) this.grow(round, now);
    else if (round.throttled > 0) this.judge(round, now);
  }

  private grow(round: Round, now: number): void {
    const isNeeded = this.perSecond <= GROWTH.most * callsPerSecondOf(round, now);
    this.beforeGrowth = isNeeded ? this.perSecond : Infinity;
    this.perSecond = isNeeded ? this.perSecond * this.growth : Infinity;
    this.round = isNeeded ? newRound(now) : undefined;
    this.growth = Math.min(this.growth ** 1.5, GROWTH.most);
    this.growAfter = { time: now + GROWTH.everyMs, calls: GROWTH.everyCalls };
    this.trial = undefined;
  }

  private judge(round: Round, now: number): void {
    const expected = now < this.atBest.until ? this.atBest.share : 1;
    const calls = round.accepted + round.throttled;
    // Where calls are throttled by chance, it takes more of them to tell overload from bad luck.
    const leastCalls = expected === 1 ? ROUND.calls : (3 * ROUND.calls) / expected;
    if (calls < leastCalls || now - round.startedAt < ROUND.ms) return;
    this.round = newRound(now);

    const share = round.accepted / calls;
    if (share >= expected * OVERLOADED_BELOW) {
      this.perSecond *= expected === 1 ? GROWTH.first : GROWTH.afterPause;
      this.trial = undefined;
      return;
    }
    const callsPerSecond = callsPerSecondOf(round, now);
    const isNoHelp = this.isNoHelp(callsPerSecond, share, now);
    this.perSecond = Math.max((CUT_TO * callsPerSecond * share) / expected, LEAST_PER_SECOND);
    if (!isNoHelp) return;
    this.atBest = { share: Math.max(share, LEAST_EXPECTED_SHARE), until: now + GIVE_UP_FOR_MS };
    this.perSecond = Infinity;
    this.trial = undefined;
  }

  /** Adds an overloaded round to the trial, and says whether that has shown slowing down to be useless. */
  private isNoHelp(callsPerSecond: number, share: number, now: number): boolean {
    const { trial } = this;
    if (!trial || Math.max(share, trial.share) > Math.min(share, trial.share) * SAME_SHARE_WITHIN) {
      this.trial = { startedAt: now, callsPerSecond, share, rounds: 1 };
      return false;
    }
    const isLongEnough =
      ++trial.rounds >= LEAST_TRIAL.rounds && now - trial.startedAt >= LEAST_TRIAL.ms;
    const isSlowEnough =
      this.perSecond === LEAST_PER_SECOND || callsPerSecond <= trial.callsPerSecond / 2;
    return isLongEnough && isSlowEnough;
  }
}
