/** One step, as it is stored. Every field is a string or a number, and times are milliseconds since 1970. */
export interface StepRecord {
  /** Hexadecimal digits with one hyphen. The steps of a message share the part before it. */
  id: string;
  name: string;
  source?: string;
  messageId?: string;
  /** `released`: the last run had no effect, or is safe to repeat, so the step is free. */
  state: 'running' | 'finished' | 'released' | 'in-doubt' | 'result-lost';
  /** Different for every run, so that a writer can tell its own write from a rival's. */
  owner: string;
  startedAt: number;
  /** While `running`. After it, the holder counts as dead and the step as in doubt. */
  leaseUntil?: number;
  /** Only when `finished` or `released`, or once such a step's result is erased. After it, the record may be removed. */
  keepUntil?: number;
  /** JSON of at most 32,000 characters. Absent if the step returned nothing. */
  result?: string;
  problem?: string;
}

/** A record, with a version that changes at every write. */
export interface StoredStep {
  record: StepRecord;
  version: string;
}

/** Where an inbox keeps its records. All it needs is a consistent read and a conditional write. */
export interface InboxStore {
  read(id: string): Promise<StoredStep | undefined>;
  /**
   * Replaces the record if it still has `version`. Without `version`, creates it if there is none.
   * Gives the new version, or `undefined` if the condition failed. It may throw after writing.
   */
  write(record: StepRecord, version: string | undefined): Promise<string | undefined>;
  /** The records whose id starts with `prefix`. */
  list(prefix: string): Promise<StepRecord[]>;
  /**
   * Removes records whose `keepUntil` is before `now`, unless they change meanwhile. A store whose
   * records expire by themselves can leave it out.
   */
  sweep?(now: number): Promise<void>;
}
