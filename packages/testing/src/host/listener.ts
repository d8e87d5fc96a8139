import type { HostJson } from '@holdfast/functions';
import { waitUnless } from '@holdfast/core';

import type { BusClients } from './connections';
import type { Journal } from './journal';
import type { LanguageWorker } from './language-worker';
import type { SettlementService } from './service-bus/settlement-service';

/** What every listener works with. */
export interface HostContext {
  config: HostJson;
  clients: BusClients;
  journal: Journal;
  settlement: SettlementService;
  worker: LanguageWorker;
  /** Aborts when the host takes nothing more. */
  stopping: AbortSignal;
}

/** Feeds one function until the host stops, and resolves once all that it took is settled. */
export type Listener = () => Promise<unknown>;

const PAUSE_AFTER_TROUBLE_MS = 200;

/**
 * Takes work and starts it, with at most `concurrency` pieces under way, until the host stops.
 * `take` is told how many more there is room for.
 */
export async function receiveLoop(
  { journal, stopping }: HostContext,
  what: string,
  concurrency: number,
  take: (room: number) => Promise<(() => Promise<void>)[]>,
): Promise<void> {
  const running = new Set<Promise<unknown>>();
  const report = (error: unknown): void => journal.trouble(what, error);
  while (!stopping.aborted) {
    try {
      for (const work of await take(concurrency - running.size)) {
        const done: Promise<unknown> = work()
          .catch(report)
          .finally(() => running.delete(done));
        running.add(done);
      }
    } catch (error) {
      if (!stopping.aborted) report(error);
      await waitUnless(stopping, PAUSE_AFTER_TROUBLE_MS);
    }
    if (running.size >= concurrency) await Promise.race(running);
  }
  await Promise.all(running);
}

/** Renews a lock halfway through each of its terms while `work` runs, but not after `forMs`. */
export async function withRenewal<Result>(
  lock: { until: Date | undefined; renew(): Promise<Date>; forMs: number },
  work: () => Promise<Result>,
): Promise<Result> {
  const finished = new AbortController();
  const lastRenewalAt = Date.now() + lock.forMs;
  async function keepRenewing(): Promise<void> {
    let until = lock.until?.getTime() ?? 0;
    while (until > Date.now() && until < lastRenewalAt) {
      if (!(await waitUnless(finished.signal, (until - Date.now()) / 2))) return;
      until = (await lock.renew()).getTime();
    }
  }
  // A lost lock shows when the message is settled.
  const renewal = keepRenewing().catch(() => {});
  try {
    return await work();
  } finally {
    finished.abort();
    await renewal;
  }
}
