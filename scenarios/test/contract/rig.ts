import { setTimeout as sleep } from 'node:timers/promises';

import { telemetry, type TelemetryEvent } from '@holdfast/core';
import { constant } from '@holdfast/policies';
import { eventually, memoryLogger, startAzurite, type Azurite } from '@holdfast/test-support';

import type { App, Tuning } from './drivers';
import type { Path } from './paths';
import { serviceBusQueue, storageQueue, type Effects, type Queue } from './queues';

/** One run of the handler. */
export type Step = (context: { signal: AbortSignal; queue: Queue }) => unknown;

export interface Setup extends Partial<Omit<Tuning, 'batchSize'>> {
  /** How many messages wait at the start. Their bodies count from 1. Default 1. */
  messages?: number;
  timeToLiveMs?: number;
  skewMs?: number;
  /** How long ago the messages were sent, on Service Bus. Default 0. */
  ageMs?: number;
  retry?: App['retry'];
  hooks?: object;
}

/** An `outcome` event, with what the service had done when it was published. */
export type Report = Extract<TelemetryEvent, { type: 'outcome' }> & { effects: Effects };

// Long enough for a second report of the same outcome to show.
const QUIET_MS = 50;

export const after = (delayMs: number) => ({ backoff: constant({ delayMs, jitter: 0 }) });

export const untilAborted = ({ signal }: { signal: AbortSignal }): Promise<never> =>
  new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

// A copy that is due at once may be finished before its original is settled.
const inOrderOfTries = (one: Report, other: Report): number =>
  Number(one.delayMs === undefined) - Number(other.delayMs === undefined);

let azurite: Promise<Azurite> | undefined;
const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});
afterAll(async () => (await azurite)?.close());

/** Starts a path whose handler takes `steps` in turn. Any later run waits to be aborted. */
export async function run(path: Path, steps: Step[], setup: Setup = {}) {
  const { messages = 1, skewMs = 0, ageMs = 0, retry = after(20) } = setup;
  const { concurrency = 4, lockMs = 30_000, stopGraceMs = 0 } = setup;
  const queue =
    path.service === 'storage'
      ? await storageQueue(await (azurite ??= startAzurite()))
      : await serviceBusQueue({ sessions: path.retriesBy === 'waiting', lockMs, skewMs, ageMs });
  cleanUps.push(() => queue.close());
  const ids: string[] = [];
  for (let body = 1; body <= messages; body++) ids.push(await queue.send(body, setup.timeToLiveMs));

  const reports: Report[] = [];
  const subscription = telemetry.on((event) => {
    if (event.type === 'outcome') reports.push({ ...event, effects: queue.effects() });
  });
  cleanUps.push(() => subscription.dispose());

  const { logger, lines } = memoryLogger();
  const runs: {
    body: number;
    signal: AbortSignal;
    at: number;
    attempt?: number;
    idempotencyKey?: string;
  }[] = [];
  const handler: App['handler'] = (body, context) => {
    const step = steps[runs.length] ?? untilAborted;
    runs.push({ body, at: Date.now(), ...context });
    return step({ signal: context.signal, queue });
  };
  const tuning = { batchSize: messages, concurrency, lockMs, stopGraceMs };
  const start = () => path.start(queue, { handler, retry, logger, ...setup.hooks }, tuning);
  let running = await start();
  cleanUps.push(() => running.stop());

  const until = (check: () => unknown) => eventually(check, 10_000);
  return {
    ...running,
    queue,
    ids,
    runs,
    reports,
    until,
    async restart() {
      await running.stop();
      running = await start();
    },
    /** The lines about messages, each as its level and text. */
    logged: () => lines.filter((line) => line.messageId).map(({ level, msg }) => [level, msg]),
    loggedIds: () => lines.flatMap(({ messageId }) => messageId ?? []),
    started: (count: number) => until(() => expect(runs.length).toBeGreaterThanOrEqual(count)),
    emptied: () => until(async () => expect(await queue.size()).toBe(0)),
    /** Waits for these reports, and checks that there are no others. */
    async reported(...expected: Partial<Report>[]) {
      await until(() => expect(reports.length).toBeGreaterThanOrEqual(expected.length));
      await sleep(QUIET_MS);
      expect(reports.sort(inOrderOfTries)).toMatchObject(expected);
    },
  };
}
