// What `verify` and the triggers of a Function App say to each other.

/** The Storage Queue that the app listens on. A run creates it, and deletes it afterwards. */
export const HOST_STORAGE_QUEUE = 'holdfast-verify-host';

/** A test message's body. */
export interface Probe {
  /** The run, in whose table the handler writes what it saw. */
  holdfastVerify: string;
  name: string;
  /** What the handler does. */
  plan: 'succeed' | 'fail-once' | 'reject' | 'later-then-reject';
  holdMs?: number;
}

/** One run of the handler. */
export interface Sighting {
  name: string;
  attempt: number;
  idempotencyKey: string;
  messageId: string;
  correlationId?: unknown;
  body: string;
  properties: Record<string, unknown>;
  invocationId: string;
}

/** The run's id names a table, so only one of the right form is taken. */
export function probeIn(body: Buffer): Probe | undefined {
  try {
    const probe = JSON.parse(body.toString()) as Probe;
    return /^[0-9a-f]{16}$/.test(probe.holdfastVerify) ? probe : undefined;
  } catch {
    return undefined;
  }
}
