import type { ServerResponse } from 'node:http';

import { telemetry } from '@holdfast/core';
import {
  drainDeadLetters,
  replay,
  tableArchive,
  type ArchiveFilter,
  type DrainOptions,
  type EditOptions,
} from '@holdfast/dlq-archiver';
import { tableInbox } from '@holdfast/inbox';
import { constant, ensureOk, retry } from '@holdfast/policies';
import type { HandlerContext, HandlerOptions } from '@holdfast/recovery';
import {
  eventually,
  memoryLogger,
  startAzurite,
  startHttpServer,
  startTableProxy,
  type Azurite,
} from '@holdfast/test-support';

import type { Tuning } from '../contract/drivers';
import type { Path } from '../contract/paths';
import { serviceBusQueue, storageQueue } from '../contract/queues';

/** What the payment API does with a request. Every one but `refuses` takes the money first. */
export const answers = {
  pays: (response: ServerResponse) => response.end('{"charge":{"id":"ch_1"}}'),
  paysInAnotherShape: (response: ServerResponse) => response.end('{}'),
  gatewayFails: (response: ServerResponse) => response.writeHead(503).end(),
  losesAnswer: (response: ServerResponse) => response.destroy(),
  hangs: () => {},
  refuses: (response: ServerResponse) => response.writeHead(429, { 'retry-after': '0' }).end(),
};
type Answer = (response: ServerResponse) => unknown;

type Charge = (signal?: AbortSignal) => Promise<string>;
/** `charge` goes through `retry({ idempotent: false })`, and `post` is the bare request. */
export type Handler = (context: HandlerContext, charge: Charge, post: Charge) => unknown;

export interface Setup extends Partial<Tuning> {
  /** In turn. After them, it pays. */
  answers?: Answer[];
  options?: Partial<HandlerOptions<number>>;
  /** Leaves out a worker's `inbox`, and a trigger's storage account. */
  withoutInbox?: boolean;
  /** With it, a trigger is given an inbox too. */
  leaseMs?: number;
}

let azurite: Promise<Azurite> | undefined;
let apps = 0;
const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});
afterAll(async () => (await azurite)?.close());

export const payments = retry({ idempotent: false, backoff: constant({ delayMs: 0 }) });

/** Runs one order through a handler that pays as the docs say. A trigger uses its default inbox. */
export async function order(path: Path, handle: Handler, setup: Setup = {}) {
  const { answers: script = [], options, withoutInbox, leaseMs, ...tuned } = setup;
  const storage = await (azurite ??= startAzurite());
  const number = ++apps;
  const tuning = { batchSize: 1, concurrency: 4, lockMs: 30_000, stopGraceMs: 0, ...tuned };

  const api = { requests: 0, charges: 0 };
  const server = await startHttpServer((_request, response) => {
    const answer = script[api.requests++] ?? answers.pays;
    if (answer !== answers.refuses) api.charges++;
    answer(response);
  });
  const post: Charge = async (signal) => {
    const response = ensureOk(await fetch(server.url, { method: 'POST', signal }));
    return (await response.json()).charge.id;
  };
  const charge: Charge = (signal) => payments.execute((call) => post(call.signal), signal);

  const table = await startTableProxy(storage.connectionString);
  const queue =
    path.service === 'storage'
      ? await storageQueue(storage)
      : await serviceBusQueue({
          sessions: path.retriesBy === 'waiting',
          lockMs: tuning.lockMs,
          skewMs: 0,
          ageMs: 0,
        });
  cleanUps.push(server.close, table.close, () => queue.close());
  await queue.send(number);

  const outcomes: { action: string; reason?: string; attempt: number }[] = [];
  const subscription = telemetry.on((event) => event.type === 'outcome' && outcomes.push(event));
  cleanUps.push(() => subscription.dispose());

  const { logger, lines } = memoryLogger();
  const inbox = tableInbox({ connection: table.connectionString, leaseMs });
  const keys: string[] = [];
  const app = {
    handler: (_body: number, context: HandlerContext) => (
      keys.push(context.idempotencyKey),
      handle(context, charge, post)
    ),
    retry: { backoff: constant({ delayMs: 20 }), minParkMs: 100, maxParkMs: 100 },
    logger,
    ...((path.heldBy === 'worker' || leaseMs) && !withoutInbox && { inbox }),
    ...options,
  };
  const settings = { AzureWebJobsStorage: withoutInbox ? '' : table.connectionString };
  const start = () => path.start(queue, app, { ...tuning, settings });
  let running = await start();
  cleanUps.push(() => running.stop());

  const archiveTable = `letters${number}`;
  const archive = tableArchive({ connection: storage.connectionString, tableName: archiveTable });
  const { connection, name } = queue;
  const source = path.service === 'storage' ? { storageQueue: name } : { queueName: name };
  const until = (check: () => unknown) => eventually(check, 15_000);
  const ends = () =>
    outcomes.filter(({ action }) => action === 'complete' || action === 'dead-letter');
  return {
    api,
    table,
    queue,
    inbox,
    archive,
    archiveTable,
    outcomes,
    lines,
    keys,
    until,
    stop: () => running.stop(),
    startAgain: async () => void (running = await start()),
    charged: () => until(() => expect(api.charges).toBeGreaterThan(0)),
    /** Waits until the message has come to these ends in turn: `complete`, or a dead letter's reason. */
    async ended(...expected: string[]) {
      await until(() => expect(ends().length).toBeGreaterThanOrEqual(expected.length));
      expect(ends().map(({ action, reason }) => reason ?? action)).toEqual(expected);
    },
    drain: (more?: Partial<DrainOptions>) =>
      drainDeadLetters({ connection, ...source, archive, logger, ...more }),
    replay: (filter?: ArchiveFilter, edit?: EditOptions) =>
      replay({ connection, archive, filter, canary: 0, maxFailures: 0, logger, ...edit }),
  };
}
