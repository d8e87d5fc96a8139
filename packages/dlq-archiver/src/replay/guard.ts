import { classify } from '@holdfast/classification';
import { describeError, errorLine, HoldfastError, TroubleLog } from '@holdfast/core';

import type { ArchiveEntry } from '../archive/record';
import type { Lookout, Trace, Transport } from '../transports/transport';
import { canaryVerdict, describeFailures } from './canary';
import type { Parcel } from './courier';
import { recentRecordsLike } from './new-records';
import type { ReplaySettings, ReplayStop } from './options';

const LOOK_EVERY_MS = 500;
const FAILURE_WINDOW_MS = 30_000;

const IF_PEEK_REFUSED: Partial<Record<string, string>> = {
  UnauthorizedAccess: 'Use a key or role that may listen as well as send',
  InvalidOperationError: 'Name a target that forwards neither its messages nor its dead letters',
};

/** Decides whether one queue may be sent more: first by its canary, then by the failures that come back. */
export class Guard {
  private canaries: Parcel[] | undefined;
  private lookout: Lookout | undefined;
  private readonly lineages = new Set<string>();
  private readonly failures = new Map<string, Trace & { seenAt: number }>();
  private readonly trouble = new TroubleLog();
  private looking: Promise<void> | undefined;
  private lookedAt = -Infinity;

  constructor(
    private readonly target: string,
    private readonly transport: Transport,
    private readonly settings: ReplaySettings,
  ) {
    if (settings.canary > 0) this.canaries = [];
  }

  /** How many may be sent before the next `check`. */
  get room(): number {
    return this.canaries ? this.settings.canary - this.canaries.length : Infinity;
  }

  sent(parcels: Parcel[]): void {
    for (const { lineage } of parcels) this.lineages.add(lineage);
    // A copy that the broker dropped leaves no trace, and would pass for one that succeeded.
    this.canaries?.push(...parcels.filter(({ mayBeRepeat }) => !mayBeRepeat));
  }

  /** Call it before each batch. Gives the reason to stop, if there is one. */
  async check(next: ArchiveEntry): Promise<ReplayStop | undefined> {
    const { canaries, target, settings } = this;
    if (!canaries) return this.checkFailures(next);
    this.lookout ??= await this.canaryLookout();
    if (this.room > 0) return undefined;
    this.canaries = undefined;
    return canaryVerdict(canaries, target, this.lookout, settings);
  }

  /** Resolves once no look is under way. */
  async idle(): Promise<void> {
    await this.looking;
  }

  private canaryLookout(): Promise<Lookout> {
    return this.transport.lookout(this.target).catch((error: unknown) => {
      const advice = IF_PEEK_REFUSED[classify(error).reason];
      if (!advice) throw error;
      throw new HoldfastError(
        `A canary cannot be watched in ${this.target}. ${advice}, or set the canary to 0. (${errorLine(describeError(error))})`,
        { cause: error },
      );
    });
  }

  private async checkFailures(next: ArchiveEntry): Promise<ReplayStop | undefined> {
    const { maxFailures } = this.settings;
    if (maxFailures === 0) return undefined;
    if (!this.looking && performance.now() - this.lookedAt >= LOOK_EVERY_MS) {
      // The first look fixes where the queue ended, so it must come before the first send.
      const isFirst = !this.lookout && this.lookedAt === -Infinity;
      this.looking = this.look(next);
      if (isFirst) await this.looking;
    }
    const since = performance.now() - FAILURE_WINDOW_MS;
    // Another replay's failures say nothing of these records, but a Storage Queue cannot tell whose they are.
    const isOurs = (id: string): boolean => next.system === 'storagequeue' || this.lineages.has(id);
    const recent = [...this.failures.values()].filter(
      ({ id, seenAt }) => seenAt > since && isOurs(id),
    );
    if (recent.length < maxFailures) return undefined;
    return {
      reason: 'failures',
      message: `Replayed messages are failing in ${this.target}: ${describeFailures(recent)}. Mend the cause, then replay again.`,
    };
  }

  private async look(sample: ArchiveEntry): Promise<void> {
    const { target, settings } = this;
    try {
      this.lookout ??= await this.transport.lookout(target);
      const inQueues = await this.lookout.recentFailures();
      for (const trace of [...inQueues, ...(await recentRecordsLike(sample, target, settings))]) {
        if (!this.failures.has(trace.id))
          this.failures.set(trace.id, { ...trace, seenAt: performance.now() });
      }
    } catch (error) {
      const line = 'The replay cannot look for failures, and goes on without';
      this.trouble.failed(settings.logger, { entity: target }, error, line);
    }
    this.lookedAt = performance.now();
    this.looking = undefined;
  }
}
