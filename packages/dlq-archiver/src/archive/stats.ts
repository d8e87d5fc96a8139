import { notify } from '@holdfast/core';

import { causeIn, type Cause } from './causes';
import { Histogram, type TimeCounts } from './histogram';
import {
  UnsearchedBodyError,
  type DeadLetterFacts,
  type RecordStatus,
  type UnreadableRecordError,
} from './record';

/** Records that failed in the same way. */
export interface CauseGroup extends Cause {
  count: number;
  /** The earliest and the latest `deadLetteredAt`. */
  firstSeen: Date;
  lastSeen: Date;
}

/** The records that a search passed over, any of which may have matched. */
export interface PassedOver {
  /** Damaged, or of a newer format. */
  unreadable: number;
  /** With a body in which `where` or `containing` could not look. */
  unsearched: number;
}

/** What `archive.stats` gives. */
export interface ArchiveStats extends PassedOver {
  total: number;
  byStatus: Record<RecordStatus, number>;
  bySource: Record<string, number>;
  /** The most frequent first, at most 50. */
  causes: CauseGroup[];
  /** Records that are in none of `causes`. */
  otherCauses: number;
  /** By `deadLetteredAt`. */
  histogram: TimeCounts;
}

/** A record, or a dead letter that is still in its queue and so has no status. */
type Counted = DeadLetterFacts & { status?: RecordStatus };

const TOP_CAUSES = 50;
const MAX_COUNTED_CAUSES = 2_000;
const FIRST_REPORT_AT = 100;
const REPORT_EVERY_MS = 200;

export const countPassed = (passed: PassedOver, error: UnreadableRecordError): number =>
  ++passed[error instanceof UnsearchedBodyError ? 'unsearched' : 'unreadable'];

/** Adds up dead letters in bounded memory, and reports its figures on the way. */
export class StatsCounter {
  readonly passed: PassedOver = { unreadable: 0, unsearched: 0 };
  private readonly byStatus = { archived: 0, replayed: 0, discarded: 0 };
  private readonly bySource = new Map<string, number>();
  private readonly causes = new Map<string, CauseGroup>();
  private readonly histogram = new Histogram();
  private total = 0;
  private reportedAt = performance.now();

  constructor(private readonly onProgress?: (soFar: ArchiveStats) => void) {}

  add(facts: Counted): void {
    const { status, source, deadLetteredAt: time } = facts;
    this.total++;
    if (status) this.byStatus[status]++;
    this.bySource.set(source, (this.bySource.get(source) ?? 0) + 1);
    this.histogram.add(time.getTime());
    const group = this.groupOf(causeIn(facts), time);
    group.count++;
    if (time < group.firstSeen) group.firstSeen = time;
    if (time > group.lastSeen) group.lastSeen = time;
  }

  /** Call it for every record that is read. It reports at the end of the first page, then five times a second. */
  scanned(count: number): void {
    if (!this.onProgress) return;
    const now = performance.now();
    if (count !== FIRST_REPORT_AT && now - this.reportedAt < REPORT_EVERY_MS) return;
    this.reportedAt = now;
    notify(this.onProgress, this.result());
  }

  result(): ArchiveStats {
    const causes = this.ranked()
      .slice(0, TOP_CAUSES)
      .map((group) => ({ ...group }));
    return {
      total: this.total,
      byStatus: { ...this.byStatus },
      bySource: Object.fromEntries(this.bySource),
      causes,
      otherCauses: causes.reduce((rest, { count }) => rest - count, this.total),
      histogram: this.histogram.result(),
      ...this.passed,
    };
  }

  private ranked(): CauseGroup[] {
    return [...this.causes.values()].sort((one, other) => other.count - one.count);
  }

  /** Counts are exact up to the limit. Past it the rarer half is forgotten, so none is too high. */
  private groupOf(cause: Cause, time: Date): CauseGroup {
    const known = this.causes.get(cause.id);
    if (known) return known;
    if (this.causes.size === MAX_COUNTED_CAUSES)
      for (const { id } of this.ranked().slice(MAX_COUNTED_CAUSES / 2)) this.causes.delete(id);
    const group = { ...cause, count: 0, firstSeen: time, lastSeen: time };
    this.causes.set(cause.id, group);
    return group;
  }
}

/** The figures of `archive.stats` for any dead letters, such as those that a peek finds. */
export async function summarize(
  deadLetters: AsyncIterable<Counted> | Iterable<Counted>,
  onProgress?: (soFar: ArchiveStats) => void,
): Promise<ArchiveStats> {
  const counter = new StatsCounter(onProgress);
  let count = 0;
  for await (const facts of deadLetters) {
    counter.add(facts);
    counter.scanned(++count);
  }
  return counter.result();
}
