// What retry copies rely on.

import { systemClock } from '@holdfast/core';
import {
  copyOf,
  decodeMessage,
  fromSdk,
  plainValue,
  readCounters,
  rhea,
  type BrokerMessage,
  type MessageContent,
} from '@holdfast/service-bus';

import { ensure, ensureEqual, NotTried } from '../result';
import type { ScratchEntity } from '../scratch/entity';
import { numbersOf, sortedNumbersOf, type Check } from './check';

const SOON_MS = 3_000;
// Past the end of any wait, and yet soon gone from a run that was killed.
const FAR_AFTER_TIMEOUT_MS = 120_000;
const CLOCK_TOLERANCE_MS = 1_000;
const QUIET_MS = 1_500;

/** The broker's clock, which can be minutes from ours. It errs on the late side, by one round trip at most. */
async function brokerClock(queue: ScratchEntity): Promise<() => number> {
  // The first send also opens the link, and is too slow to tell the time by.
  await queue.settle(await queue.roundTrip(), 'complete');
  const sentAt = systemClock.monotonic();
  const message = await queue.roundTrip();
  await queue.settle(message, 'complete');
  const { enqueuedAt } = fromSdk(message);
  return () => Math.round(enqueuedAt + systemClock.monotonic() - sentAt);
}

const scheduled: Check = {
  name: 'scheduled',
  assumption: 'A scheduled copy comes when due, and no sooner',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const now = await brokerClock(queue);
    const dueAt = now() + SOON_MS;
    await queue.send([queue.message()], [dueAt]);
    const [copy] = await queue.receiveFor(SOON_MS + scratch.run.timeoutMs, 1);
    ensure(copy, 'It did not come.');
    const earlyMs = dueAt - now();
    ensure(earlyMs < CLOCK_TOLERANCE_MS, `It came ${earlyMs} ms early.`);
  },
};

const scheduledBatch: Check = {
  name: 'scheduled-batch',
  assumption: 'Each copy in a batch keeps its own due time',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const { mark, timeoutMs } = scratch.run;
    const now = await brokerClock(queue);
    // With one key they share a batch in a partitioned queue too.
    const copies = queue.messages(4, { partitionKey: mark });
    const [soon, far] = [now() + SOON_MS, now() + timeoutMs + FAR_AFTER_TIMEOUT_MS];
    await queue.send(copies, [soon, far, soon, far]);
    const came = await queue.receiveFor(SOON_MS + timeoutMs, 2);
    came.push(...(await queue.receiveFor(QUIET_MS, 2)));
    const due = copies.filter((_copy, index) => index % 2 === 0);
    ensureEqual('The copies that came', sortedNumbersOf(came), numbersOf(due));
  },
};

const cancel: Check = {
  name: 'cancel',
  assumption: 'A waiting copy can be found and cancelled',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const now = await brokerClock(queue);
    await queue.peekUntil(0);
    const dueAt = now() + scratch.run.timeoutMs + FAR_AFTER_TIMEOUT_MS;
    await queue.send([queue.message()], [dueAt]);
    const [copy] = await queue.peekUntil(1);
    ensureEqual('Its due time', Number(copy!.scheduledEnqueueTimeUtc), dueAt);
    await queue.sender.cancelScheduledMessages(copy!.sequenceNumber!);
    await queue.peekUntil(0);
  },
};

const duplicates: Check = {
  name: 'duplicates',
  assumption: 'Duplicate detection drops only a repeated copy',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const isOn = scratch.facts?.duplicateDetection;
    const notOn = (): NotTried =>
      scratch.facts?.tier === 'Basic'
        ? new NotTried('tier', 'The Basic tier has no duplicate detection.')
        : new NotTried('settings', 'The queue has no duplicate detection.');
    if (isOn === false) throw notOn();
    const [first, next] = queue.messages(2) as [MessageContent, MessageContent];
    for (const copy of [first, first, { ...next, body: first.body }]) await queue.send([copy]);
    const came = [...(await queue.receive(2)), ...(await queue.receiveFor(QUIET_MS, 1))];
    if (came.length === 3 && !isOn) throw notOn();
    ensureEqual('The copies that came', sortedNumbersOf(came), numbersOf([first, next]));
  },
};

const hex = (text: string): Buffer => Buffer.from(text, 'hex');

/** Values that a careless broker or client would change. Each has only one AMQP encoding. */
const PROPERTY_BYTES = {
  LongAbove2To53: '810020000000000001',
  WholeDouble: '824059000000000000',
  Int: '71fffe0000',
  Uuid: '9800112233445566778899aabbccddeeff',
  Time: '830000018bcfe56801',
};

function awkwardMessages(queue: ScratchEntity): MessageContent[] {
  const { message, types } = rhea();
  const typed = Object.entries(PROPERTY_BYTES).map(([name, bytes]) => [
    name,
    new types.Reader(hex(bytes)).read(),
  ]);
  const application_properties = { ...Object.fromEntries(typed), Text: ' é☃ ', Yes: true };
  const bodies = [
    message.data_section(Buffer.from(Array.from({ length: 256 }, (_zero, byte) => byte))),
    message.data_section(Buffer.from('{"id":12345678901234567890,"price":1.10} ')),
    { order: 'a value body', lines: [1, 2] },
    message.sequence_section(['a sequence body', 1]),
  ];
  return bodies.map((body) => {
    const { messageId, fields } = queue.message({
      correlationId: '1e3',
      contentType: 'application/json',
    });
    const decoded = decodeMessage(message.encode({ application_properties, body }));
    return { ...decoded, messageId, fields };
  });
}

function ensureSame(which: string, seen: BrokerMessage, sent: MessageContent): void {
  ensureEqual(`The kind of ${which}'s body`, seen.bodyType, sent.bodyType);
  ensure(seen.body.equals(sent.body), `The ${sent.bodyType} body of ${which} has changed.`);
  for (const [name, value] of Object.entries(sent.fields))
    ensureEqual(`The ${name} of ${which}`, seen.fields[name as keyof typeof seen.fields], value);
  for (const [name, value] of Object.entries(sent.properties)) {
    const shown = (stored: unknown): unknown =>
      name in PROPERTY_BYTES
        ? (stored as { bytes: Buffer } | undefined)?.bytes.toString('hex')
        : plainValue(stored);
    ensureEqual(`The property ${name} of ${which}`, shown(seen.properties[name]), shown(value));
  }
}

const bytes: Check = {
  name: 'bytes',
  assumption: 'A copy keeps every byte, type and counter',
  async run(scratch) {
    const queue = await scratch.entity('queue');
    const source = queue.path.toLowerCase();
    for (const sent of awkwardMessages(queue)) {
      const original = fromSdk(await queue.roundTrip(sent));
      ensureSame('an original', original, sent);

      const { messageId, enqueuedAt } = original;
      const history = { attempt: 2, firstFailedAt: enqueuedAt };
      const copyId = scratch.run.nextId();
      const copy = fromSdk(
        await queue.roundTrip(copyOf(original, copyId, source, { messageId, enqueuedAt, history })),
      );
      ensureSame('a copy', copy, sent);
      const read = readCounters(copy, source);
      ensureEqual(
        "A copy's counters",
        [read.messageId, read.enqueuedAt, read.history.attempt],
        [messageId, enqueuedAt, 2],
      );
      await queue.settleHeld();
    }
  },
};

export const COPY_CHECKS = [scheduled, scheduledBatch, cancel, duplicates, bytes];
