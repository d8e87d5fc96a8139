import { is, type LoggerOption, type Rules } from '@holdfast/core';
import type { ArchiveFilter } from '@holdfast/dlq-archiver';

import type { Backend } from '../api/backend';
import type { Selection, Selector } from '../api/selection';

export type Action = 'archive' | 'replay' | 'discard' | 'erase' | 'hurry' | 'cancel';

/** What to preview: everything that affects which messages are changed, or how. */
export interface Intent {
  action: Action;
  selection: Selection;
  /** For a replay: another queue than the one stored with each record. */
  target?: string;
  includeExpired?: boolean;
  includeUnknownKey?: boolean;
  keepMessageId?: boolean;
  /** For a replay: those whose outcome is unknown, and no others. */
  outcomeUnknown?: boolean;
  /** For a replay: a JSON merge patch, or a whole new body. */
  patch?: string;
  body?: string;
}

/** What may still be chosen after the preview. */
export interface Settings {
  why?: string;
  ratePerSecond?: number;
  canary?: number;
}

/** What would be done. */
export interface Preview {
  count: number;
  /** There may be more than `count`. */
  isPartial?: boolean;
  /** How `count` divides among sources or, for a replay, among the queues that it sends to. */
  targets: { name: string; count?: number }[];
  /** What matched and would be left alone, by the library's name for the reason. */
  left: Record<string, number>;
  /** What to know before confirming, such as a source that could not be counted. */
  problems?: string[];
}

export interface Progress {
  done: number;
  /** By the library's names. */
  totals: Record<string, number>;
  waitingForCanary?: boolean;
  /** How many of the canary's copies are parked. */
  parked?: number;
  runId?: string;
  /** Why it ended early. */
  stopped?: { reason: string; message: string };
}

export interface Work {
  signal: AbortSignal;
  logger: LoggerOption;
  report(progress: Progress): void;
}

/** A preview, and the work that changes only what it showed. */
export interface Plan {
  preview: Preview;
  run(settings: Settings, work: Work): Promise<Progress>;
}

export const intentRules: Rules<Intent> = {
  action: is.required(is.oneOf('archive', 'replay', 'discard', 'erase', 'hurry', 'cancel')),
  selection: is.required(is.object),
  target: is.text,
  includeExpired: is.boolean,
  includeUnknownKey: is.boolean,
  keepMessageId: is.boolean,
  outcomeUnknown: is.boolean,
  patch: is.text,
  body: is.text,
};

export const settingsRules: Rules<Settings> = {
  why: is.text,
  ratePerSecond: is.number(0.01),
  canary: is.integer(0, 1_000),
};

/** The counts in one of the library's results. */
export const totalsOf = (result: object): Record<string, number> =>
  Object.fromEntries(Object.entries(result).filter(([, value]) => typeof value === 'number'));

export interface PlanContext {
  backend: Backend;
  selector: Selector;
  signal: AbortSignal;
}

export type Planner = (intent: Intent, context: PlanContext) => Promise<Plan>;

/** Leaves out whatever is archived after the preview. */
export const asOfNow = ({ selection }: Intent, { selector }: PlanContext): ArchiveFilter => ({
  ...selector.inArchive(selection),
  asOf: new Date(),
});
