/** One cause of an incident, and how often it was seen. */
export interface AlertCause {
  /** May hold message and error text: a channel must keep it as text. */
  cause: string;
  count: number;
}

/** What an on-call engineer is told about one incident. */
export interface Alert {
  /** Names the incident, such as `dead-letters:orders`. Alerts with one key belong together. */
  key: string;
  status: 'firing' | 'reminder' | 'resolved';
  /** What is wrong, in one line. */
  title: string;
  since: Date;
  /** How many messages or failures, where that applies. */
  count?: number;
  /** The most frequent first. */
  causes: AlertCause[];
  /** Whose figures these are. */
  scope: 'instance' | 'fleet';
  /** The `holdfast` command to run next. */
  nextCommand?: string;
}

/** Where alerts go: any function. */
export type AlertChannel = (alert: Alert) => unknown;

/** Lets many instances agree on which of them speaks, so that an incident is reported once. */
export interface AlertClaims {
  /**
   * Says that `key` is firing. One caller gets `firing`, then one a `reminder` every `remindAfterMs`;
   * the others get `undefined`.
   */
  raise(
    key: string,
    remindAfterMs: number,
  ): Promise<{ status: 'firing' | 'reminder'; since: Date } | undefined>;
  /**
   * Ends the incident if nobody has raised it for `quietMs`. One caller gets its start; the others,
   * and all when there is none, get `undefined`.
   */
  resolve(key: string, quietMs: number): Promise<{ since: Date } | undefined>;
}
