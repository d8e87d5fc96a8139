export const SECOND = 1_000;
export const MINUTE = 60 * SECOND;

export const PATHS = [
  'worker',
  'session-worker',
  'trigger',
  'batch-trigger',
  'session-trigger',
  'session-batch-trigger',
  'storage-worker',
  'pausing-storage-worker',
  'storage-trigger',
] as const;
export type Path = (typeof PATHS)[number];

/** No policy; `circuitBreaker()`; `compose(retry(), circuitBreaker(), timeout({ ms: 5_000 }))`. */
export const POLICIES = ['plain', 'breaker', 'pipeline'] as const;
export type PolicyName = (typeof POLICIES)[number];

/** Minutes from the start. A trouble with no `to` never ends. */
interface Period {
  from: number;
  to?: number;
}

export type Trouble = Period &
  (
    | {
        type: 'status';
        status: number;
        retryAfterSeconds?: number;
        /** The share of calls that fail. Default 1. */
        share?: number;
        /** Down only for the first part of each cycle. */
        cycle?: { downSeconds: number; everySeconds: number };
      }
    | { type: 'hang' }
    /** A token bucket that holds a second's calls. Those beyond it get a 429. */
    | { type: 'quota'; perSecond: number; retryAfterSeconds?: number }
    /** The handler throws a TypeError before it calls anything. */
    | { type: 'bad-deploy' }
    /** The broker is too busy to settle. Service Bus only. */
    | { type: 'settling-refused' }
  );

/** How the handler treats the API. By default it passes its signal, and calls `ensureOk`. */
export type HandlerStyle = 'no-signal' | 'rethrows' | 'swallows' | 'returns-response';

/** What happens to an app, as plain data. A call to its API takes 100 ms. */
export interface Situation {
  /** Workers, or functions on the same queue, each with policies of its own. Default 2. */
  instances?: number;
  /** At random times, from the start until the backlog has cleared. Default 6. */
  ordersPerMinute?: number;
  /** Good orders that are in the queue at the start. */
  queued?: number;
  /** Whether the queued orders fill the queue to its size limit. Service Bus only. */
  isFull?: boolean;
  /** Orders that arrive together, and always get this status. */
  badOrders?: { count: number; status: number; at: number };
  troubles?: Trouble[];
  handler?: HandlerStyle;
  /** How many minutes after the trouble the play gives up. Default 180. */
  patience?: number;
}

/** What the ledger shows at the end. Times are minutes. */
export interface Figures {
  /** Good orders sent. The next three count good orders too. */
  orders: number;
  dead: number;
  /** Neither carried out nor dead-lettered, and no longer in the queue. */
  lost: number;
  /** Still in the queue when the play gave up. */
  stuck: number;
  /** Orders carried out before an earlier one of their session. */
  outOfOrder: number;
  /** Orders whose idempotency key changed, or was another order's. */
  wrongKeys: number;
  /** From the end of the trouble until no good order waits. */
  cleared: number;
  /** From sending a good order until it is carried out. */
  medianWait: number;
  longestWait: number;
  /** The longest that a bad order took to be dead-lettered. */
  badGone: number;
  /** Calls that the API failed or left hanging. */
  failedCalls: number;
  /** 429s for each good order. */
  throttledEach: number;
  /** Successful calls beyond the first, for each good order. */
  repeatsEach: number;
  /** Retry copies sent to Service Bus. */
  copies: number;
}

/** The most that each figure may be. */
export type Limits = Partial<Figures>;

export interface Scenario extends Situation {
  name: string;
  /** Default: the worker. */
  paths?: readonly Path[];
  /** Default: plain and pipeline. */
  policies?: readonly PolicyName[];
  limits?: Limits;
  /** Further limits for one policy. */
  limitsWith?: Partial<Record<PolicyName, Limits>>;
}

/** One run: all that a player needs to know. */
export interface Play {
  situation: Situation;
  path: Path;
  policy: PolicyName;
  seed: number;
  /** The folder of a built holdfast. */
  product: string;
  /** Whether to print the app's log and the API's calls. */
  trace?: boolean;
}

export const hasSessions = (path: Path): boolean => path.includes('session');
export const isStorage = (path: Path): boolean => path.includes('storage');

/** When the last trouble that ends has ended, and the bad orders have come, in minutes. */
export function endOfTrouble({ troubles = [], badOrders }: Situation): number {
  return Math.max(badOrders?.at ?? 0, ...troubles.map(({ from, to }) => to ?? from));
}
