import { timeIn, type Row, type Rows } from './rows';

// A row is stamped a moment before it can be read.
const STAMP_MARGIN_MS = 5_000;
// Only a whole listing shows that someone has deleted a row.
const WHOLE_LISTING_EVERY_MS = 10 * 60_000;

/** One pass through the partition, which may take several pages. */
interface Pass {
  readonly startedAt: number;
  /** The oldest stamp to ask for. Without one, the pass lists every row. */
  readonly sinceMs: number | undefined;
  readonly into: Map<unknown, Row>;
  token?: string;
}

/**
 * A copy of a partition. After the first listing it asks only for the rows that have changed, by the
 * service's own stamps, so it needs neither help from the writers nor a clock that agrees with theirs.
 */
export class RowMirror {
  private byRowKey = new Map<unknown, Row>();
  private newestStampMs = 0;
  private sinceMs = 0;
  private listedWholeAt = -Infinity;
  private unfinished: Pass | undefined;
  private updating: Promise<void> = Promise.resolve();

  constructor(private readonly rows: Rows) {}

  get(name: string): Row | undefined {
    return this.byRowKey.size > 0 ? this.byRowKey.get(this.rows.keysOf(name).rowKey) : undefined;
  }

  forget(name: string): void {
    this.byRowKey.delete(this.rows.keysOf(name).rowKey);
  }

  /** Afterwards the copy has every write that had finished before this call. */
  update(signal: AbortSignal): Promise<void> {
    const run = async (): Promise<void> => {
      // A listing too long for one time limit goes on where it stopped, or it would never end.
      if (this.unfinished?.token) await this.finish(this.unfinished, signal);
      await this.finish(this.newPass(), signal);
    };
    return (this.updating = this.updating.then(run, run));
  }

  private newPass(): Pass {
    const startedAt = performance.now();
    return startedAt - this.listedWholeAt >= WHOLE_LISTING_EVERY_MS
      ? { startedAt, sinceMs: undefined, into: new Map() }
      : { startedAt, sinceMs: this.sinceMs, into: this.byRowKey };
  }

  private async finish(pass: Pass, signal: AbortSignal): Promise<void> {
    this.unfinished = pass;
    do {
      const { rows, token } = await this.rows.page(pass.sinceMs, pass.token, signal);
      for (const row of rows) {
        pass.into.set(row.rowKey, row);
        this.newestStampMs = Math.max(this.newestStampMs, timeIn(row, 'timestamp'));
      }
      pass.token = token;
    } while (pass.token);

    const endedAt = performance.now();
    // A row that the pass had gone by may have changed while later ones were read.
    const safeMs = this.newestStampMs - (endedAt - pass.startedAt) - STAMP_MARGIN_MS;
    this.sinceMs = Math.max(this.sinceMs, safeMs);
    this.byRowKey = pass.into;
    if (pass.sinceMs === undefined) this.listedWholeAt = endedAt;
  }
}
