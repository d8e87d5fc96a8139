import { hostname, userInfo } from 'node:os';
import { isDate } from 'node:util/types';

import {
  backgroundClock,
  describeError,
  is,
  log,
  safeText,
  systemRuntime,
  type LoggerOption,
  type Rules,
  type Runtime,
  type Timer,
} from '@holdfast/core';

import { outageRetry, type OutageRetry } from '../outage-retry';
import { newRunId, type Run, type RunKind, type RunOptions, type RunStore } from './run';
import { withStamp } from './stamps';

export const runRules: Rules<RunOptions> = { why: is.text, by: is.text };

export interface RunStart extends RunOptions {
  kind: RunKind;
  /** The filter, and any option that says what was done. */
  filter?: object;
  sources?: string[];
  target?: string;
  signal?: AbortSignal;
  logger?: LoggerOption;
  runtime?: Runtime;
}

const SAVE_EVERY_MS = 5_000;
const MAX_PAUSE_MS = 10_000;
const MAX_TEXT_LENGTH = 1_024;

// Any other text may be a customer's, and would outlive the erasing of their records.
const TEXT_THAT_IS_KEPT = ['source', 'host', 'status', 'cause', 'stepId'];
// These are usually a name such as `PermanentError`, but some consumers write a whole error there.
const KEPT_IF_A_NAME = ['reason', 'errorType'];

const isKept = (name: string, value: unknown): boolean =>
  TEXT_THAT_IS_KEPT.includes(name) ||
  (KEPT_IF_A_NAME.includes(name) && /^[a-z.]+$/i.test([value].flat().join('')));

/** A filter in words. */
export function scopeOf(filter: object = {}): string[] {
  return Object.entries(filter).flatMap(([name, value]: [string, unknown]) => {
    if (value === undefined || value === false || name === 'asOf') return [];
    if (isDate(value)) return `${name} ${value.toISOString()}`;
    if (value === true) return name;
    const shown = isKept(name, value) ? [value].flat().join(', ') : '(not kept)';
    return safeText(`${name} ${shown}`, MAX_TEXT_LENGTH);
  });
}

function defaultOperator(): string {
  try {
    return `${userInfo().username}@${hostname()}`;
  } catch {
    // A container's user may have no name.
    return `uid ${process.getuid?.()}@${hostname()}`;
  }
}

/** A run that is under way. What is put in `totals` and `sources` is saved every few seconds. */
export class RunRecorder {
  readonly id: string;
  totals: Record<string, number> = {};
  readonly sources: Set<string>;
  readonly hosts = new Set<string>();
  private readonly started: Pick<
    Run,
    'id' | 'kind' | 'by' | 'why' | 'startedAt' | 'scope' | 'target'
  >;
  private readonly runtime: Runtime;
  private readonly waitForStore: OutageRetry;
  private timer: Timer | undefined;
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: RunStore,
    private readonly start: RunStart,
  ) {
    const { kind, by = defaultOperator(), why, filter, logger, runtime = systemRuntime } = start;
    const startedAt = new Date(runtime.clock.now());
    const { source } = (filter ?? {}) as { source?: string };
    this.id = newRunId(startedAt);
    this.sources = new Set(start.sources ?? (source ? [source] : []));
    this.runtime = runtime;
    this.started = {
      id: this.id,
      kind,
      by: safeText(by, MAX_TEXT_LENGTH),
      why: why && safeText(why, MAX_TEXT_LENGTH),
      startedAt,
      scope: scopeOf(filter),
      target: start.target,
    };
    const notice = 'The archive is down, so the run cannot be recorded yet';
    this.waitForStore = outageRetry(notice, MAX_PAUSE_MS, { logger, runtime });
  }

  /** Stores the run as unfinished. Nothing should be done if this rejects. */
  async begin(): Promise<void> {
    await this.save('unfinished');
    this.saveLater();
  }

  /** Add this to the change of each record that the run acts on, for the record's history. */
  stamp(entry: { source: string; runs?: string }, replays?: number): { runs: string } {
    this.sources.add(entry.source);
    return { runs: withStamp(entry, { runId: this.id, replays }) };
  }

  /** Never rejects: the work is done, and its caller needs the result. */
  async end(stopReason?: string): Promise<void> {
    if (!this.timer) return;
    this.timer.cancel();
    await this.save(stopReason ? 'stopped' : 'finished', stopReason).catch((error: unknown) => {
      const fields = { id: this.id, error: describeError(error) };
      log(this.start.logger, 'warn', fields, 'The result of the run could not be recorded');
    });
  }

  private saveLater(): void {
    this.timer?.cancel();
    this.timer = backgroundClock.setTimer(() => {
      // The next save makes up for one that fails.
      this.save('unfinished').catch(() => {});
      this.saveLater();
    }, SAVE_EVERY_MS);
  }

  /** One at a time, so that an earlier state never overwrites a later one. */
  private save(state: Run['state'], stopReason?: string): Promise<void> {
    const put = (): Promise<void> =>
      this.store.put({
        ...this.started,
        state,
        stopReason,
        updatedAt: new Date(this.runtime.clock.now()),
        sources: [...this.sources],
        hosts: [...this.hosts],
        totals: { ...this.totals },
      });
    const saved = this.saving.then(() => this.waitForStore(put));
    this.saving = saved.catch(() => {});
    return saved;
  }
}

/** Does `work` as a recorded run. It is not started unless the run could be stored. */
export async function recordRun<Result>(
  { runs }: { runs: RunStore },
  start: RunStart,
  work: (run: RunRecorder) => Promise<Result>,
): Promise<Result> {
  const run = new RunRecorder(runs, start);
  await run.begin();
  let stopReason: string | undefined = 'error';
  try {
    const result = await work(run);
    stopReason = undefined;
    return result;
  } finally {
    await run.end(start.signal?.aborted ? 'aborted' : stopReason);
  }
}
