// What the triggers rely on of the Functions host.

import type { MessageContent } from '@holdfast/service-bus';
import { poisonQueueOf, readContent } from '@holdfast/storage-queue';

import { deliveryOf, idsOf, type Check } from '../checks/check';
import { ensure, ensureEqual, NotTried } from '../result';
import type { ScratchEntity } from '../scratch/entity';
import type { Scratch } from '../scratch/scratch';
import { inTime } from '../scratch/storage';
import { HOST_STORAGE_QUEUE, type Probe, type Sighting } from './probe';
import { readSightings } from './sightings';

const LONGEST_LOCK_TO_OUTLAST_MS = 60_000;
const PAST_THE_LOCK_MS = 2_000;
// The host looks at an idle Storage Queue once a minute.
const LONGEST_POLL_MS = 60_000;

type Plan = Omit<Probe, 'holdfastVerify' | 'name'>;

/** Its last keys would replace the metadata of a classic trigger, and its number would be rounded. */
function bodyOf({ run }: Scratch, name: string, plan: Plan): Buffer {
  const probe = JSON.stringify({ holdfastVerify: run.id, name, ...plan } satisfies Probe);
  return Buffer.from(
    probe.replace(/}$/, ',"id":"x","messageId":"x","deliveryCount":9,"long":12345678901234567890}'),
  );
}

function probeFor(
  scratch: Scratch,
  queue: ScratchEntity,
  plan: Plan,
  fields?: MessageContent['fields'],
): MessageContent {
  const message = queue.message(fields);
  return { ...message, body: bodyOf(scratch, message.messageId, plan) };
}

async function awaitRuns(
  scratch: Scratch,
  names: string[],
  count: number,
  extraMs = 0,
): Promise<Sighting[]> {
  const table = await scratch.storage.table();
  return scratch.run.poll(
    () => readSightings(table, names),
    (seen) => seen.length >= count,
    extraMs,
  );
}

const notRunning = (path: string): NotTried =>
  new NotTried('unavailable', `No function took a message from "${path}". Is the app running?`);

const unattended = new WeakSet<ScratchEntity>();

/** Sends the messages, waits until the app is done with them, and gives the runs of its handler. */
async function handled(
  scratch: Scratch,
  queue: ScratchEntity,
  messages: MessageContent[],
  runs: number,
  extraMs = 0,
): Promise<Sighting[]> {
  if (unattended.has(queue)) throw notRunning(queue.path);
  await scratch.storage.table();
  await queue.send(messages);
  if ((await awaitRuns(scratch, idsOf(messages), 1)).length === 0) {
    const waiting = await queue.peek();
    const isUntouched =
      waiting.length === messages.length && waiting.every((message) => deliveryOf(message) === 1);
    ensure(
      isUntouched,
      "A function took the message, but its handler reported no run. The app's log says why.",
    );
    unattended.add(queue);
    throw notRunning(queue.path);
  }
  await awaitRuns(scratch, idsOf(messages), runs, extraMs);
  await queue.peekUntil(0, extraMs);
  return awaitRuns(scratch, idsOf(messages), 0);
}

const attemptsOf = (sightings: Sighting[], { messageId }: MessageContent): number[] =>
  sightings.filter(({ name }) => name === messageId).map(({ attempt }) => attempt);

function ensureOneIdentity(sightings: Sighting[]): void {
  const identities = new Set(
    sightings.map((one) => [one.messageId, one.idempotencyKey, one.body].join()),
  );
  ensure(
    identities.size === 1,
    'Its id, idempotency key or body changed from one run to the next.',
  );
}

async function ensureDeadLettered(
  queue: ScratchEntity,
  { messageId }: MessageContent,
): Promise<void> {
  const [letter] = await queue.deadLetters.peekUntil(1);
  ensureEqual(
    'The dead letter',
    [letter!.messageId, letter!.deadLetterReason],
    [messageId, 'Verified'],
  );
}

const envelope: Check = {
  name: 'host-envelope',
  assumption: 'A trigger gets the whole message, unchanged',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const properties = { TenantId: 'upper', tenantId: 'lower' };
    const sent = {
      ...probeFor(scratch, queue, { plan: 'succeed' }, { correlationId: '1e3' }),
      properties,
    };
    const [seen] = (await handled(scratch, queue, [sent], 1)) as [Sighting];
    ensure(seen.body === sent.body.toString('base64'), 'Its body has changed.');
    ensureEqual('Its ids', [seen.messageId, seen.correlationId], [sent.messageId, '1e3']);
    ensureEqual(
      'Its properties',
      [seen.properties.TenantId, seen.properties.tenantId],
      Object.values(properties),
    );
  },
};

const completion: Check = {
  name: 'host-complete',
  assumption: 'The host completes what succeeds',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const sent = probeFor(scratch, queue, { plan: 'succeed' });
    ensureEqual('The attempts', attemptsOf(await handled(scratch, queue, [sent], 1), sent), [1]);
    await queue.deadLetters.peekUntil(0);
  },
};

const retry: Check = {
  name: 'host-retry',
  assumption: 'A trigger can send a copy, and gets it back',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const sent = probeFor(scratch, queue, { plan: 'fail-once' });
    const sightings = await handled(scratch, queue, [sent], 2);
    ensureEqual('The attempts', attemptsOf(sightings, sent), [1, 2]);
    ensureOneIdentity(sightings);
  },
};

const deadLetter: Check = {
  name: 'host-dead-letter',
  assumption: 'The host dead-letters with our reason',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const sent = probeFor(scratch, queue, { plan: 'reject' });
    await handled(scratch, queue, [sent], 1);
    await ensureDeadLettered(queue, sent);
  },
};

const lock: Check = {
  name: 'host-lock',
  assumption: "The host renews a slow handler's lock",
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const { lockMs } = scratch.administration().facts;
    if (lockMs > LONGEST_LOCK_TO_OUTLAST_MS)
      throw new NotTried('settings', "The queue's lock must last a minute at most.");
    const holdMs = lockMs + PAST_THE_LOCK_MS;
    const sent = probeFor(scratch, queue, { plan: 'succeed', holdMs });
    ensureEqual(
      'The attempts',
      attemptsOf(await handled(scratch, queue, [sent], 1, holdMs), sent),
      [1],
    );
  },
};

const batch: Check = {
  name: 'host-batch',
  assumption: 'Each message of a batch has its own outcome',
  async run(scratch) {
    const queue = await scratch.entity('batches');
    const plans = ['succeed', 'reject', 'fail-once', 'succeed'] as const;
    const sent = plans.map((plan) =>
      probeFor(scratch, queue, { plan }, { partitionKey: scratch.run.mark }),
    );
    const sightings = await handled(scratch, queue, sent, plans.length + 1);
    ensureEqual(
      'The attempts',
      sent.map((one) => attemptsOf(sightings, one)),
      [[1], [1], [1, 2], [1]],
    );
    await ensureDeadLettered(queue, sent[1]!);
    if (new Set(sightings.map(({ invocationId }) => invocationId)).size === sightings.length)
      throw new NotTried(
        'unavailable',
        'The host gave the messages one by one, and never in a batch.',
      );
  },
};

const session: Check = {
  name: 'host-session',
  assumption: 'A session keeps its order through a retry',
  async run(scratch) {
    const queue = await scratch.entity('sessions');
    const sessionId = scratch.run.nextId();
    const plans = ['fail-once', 'reject', 'succeed'] as const;
    const sent = plans.map((plan) => probeFor(scratch, queue, { plan }, { sessionId }));
    const sightings = await handled(scratch, queue, sent, plans.length + 1);
    const runs = sightings.map(
      ({ name, attempt }) => `${idsOf(sent).indexOf(name) + 1}/${attempt}`,
    );
    ensureEqual('The runs, as message/attempt', runs, ['1/1', '1/2', '2/1', '3/1']);
    await ensureDeadLettered(queue, sent[1]!);
  },
};

const storageQueue: Check = {
  name: 'host-trailer',
  assumption: "The host passes on a queue message's trailer",
  async run(scratch) {
    const { storage, run } = scratch;
    await storage.table();
    const poisonQueue = await storage.createQueue(poisonQueueOf(HOST_STORAGE_QUEUE));
    const queue = await storage.createQueue(HOST_STORAGE_QUEUE);
    const body = bodyOf(scratch, 'storage-queue', { plan: 'later-then-reject' });
    await queue.sendMessage(body.toString('base64'), inTime());

    const sightings = await awaitRuns(scratch, ['storage-queue'], 2, LONGEST_POLL_MS);
    if (sightings.length === 0) throw notRunning(HOST_STORAGE_QUEUE);
    ensureEqual(
      'The attempts, before and after a later try',
      sightings.map(({ attempt }) => attempt),
      [1, 1],
    );
    ensureOneIdentity(sightings);
    const peeked = await run.poll(
      () => poisonQueue.peekMessages(inTime()),
      (found) => found.peekedMessageItems.length > 0,
    );
    const [poisoned] = peeked.peekedMessageItems;
    ensure(poisoned, 'It did not reach the poison queue.');
    const read = readContent(poisoned.messageText, 'base64');
    ensure(
      read.body?.equals(body) && read.trailer?.deadLetter?.reason === 'Verified',
      'Its body or reason in the poison queue is wrong.',
    );
  },
};

export const HOST_CHECKS = [
  envelope,
  completion,
  retry,
  deadLetter,
  lock,
  batch,
  session,
  storageQueue,
];
