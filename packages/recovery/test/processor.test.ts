import { isUtf8 } from 'node:buffer';

import { createClassifier, OutcomeUnknownError, TransientError } from '@holdfast/classification';
import { systemRuntime } from '@holdfast/core';
import { memoryInbox } from '@holdfast/inbox';
import { constant, retry } from '@holdfast/policies';
import { Processor } from '@holdfast/recovery';
import { fc, memoryLogger, untilAborted } from '@holdfast/test-support';
import * as valibot from 'valibot';
import { z } from 'zod';

import { receivedOf } from './fake-transport';

const outcomeOf = (options, received = receivedOf('{}')) =>
  new Processor('test', { logger: memoryLogger().logger, ...options }, systemRuntime).process(
    received,
  );
const echo = (body) => body;

describe('the body', () => {
  test.each([
    [undefined, '{"a":1}', { a: 1 }],
    ['json', '\uFEFF{"a":1}\r\n', { a: 1 }],
    ['text', '{"a":1}', '{"a":1}'],
    ['bytes', [0xff], Buffer.from([0xff])],
  ])('as %s: %j', async (body, bytes, result) => {
    expect(await outcomeOf({ body, handler: echo }, receivedOf(bytes))).toMatchObject({
      action: 'complete',
      result,
    });
  });

  test.each([
    ['json', '{', "body: 'text'"],
    ['json', [0x22, 0xff, 0x22], "body: 'bytes'"],
    ['text', [0xff], "body: 'bytes'"],
  ])('as %s is unreadable: %j', async (body, bytes, advice) => {
    const outcome = await outcomeOf({ body, handler: echo }, receivedOf(bytes));
    expect(outcome).toMatchObject({
      reason: 'UnreadableBody',
      error: { message: expect.stringContaining(advice) },
    });
  });

  test('of any bytes is read exactly or refused, and a refusal never quotes it', async () => {
    const anyBytes = fc.oneof(
      fc.uint8Array(),
      fc.json({ stringUnit: 'grapheme' }),
      fc.string({ unit: 'grapheme' }),
    );
    await fc.assert(
      fc.asyncProperty(anyBytes, fc.constantFrom('json', 'text'), async (given, body) => {
        const received = receivedOf(given);
        const outcome = await outcomeOf({ body, handler: echo }, received);
        const text = received.delivery.body.toString().replace(/^\uFEFF/, '');
        if (outcome.action === 'complete') {
          expect(isUtf8(received.delivery.body)).toBe(true);
          expect(outcome.result).toEqual(
            body === 'json' ? (text ? JSON.parse(text) : undefined) : text,
          );
        } else {
          expect(outcome.reason).toBe('UnreadableBody');
          expect(outcome.error.message).toMatch(
            /^The body is not (JSON|UTF-8 text)\. Set .* is\.$/,
          );
          if (isUtf8(received.delivery.body))
            expect(() => body === 'json' && JSON.parse(text)).toThrow();
        }
      }),
      { seed: 14, numRuns: 300 },
    );
  });

  test.each([
    [
      'zod',
      z.object({
        lines: z.array(z.object({ cents: z.number() })),
        note: z.string().default('none'),
      }),
    ],
    [
      'valibot',
      valibot.object({
        lines: valibot.array(valibot.object({ cents: valibot.number() })),
        note: valibot.optional(valibot.string(), 'none'),
      }),
    ],
  ])(
    'passes through a %s schema, whose complaint names the field but logs no value',
    async (_name, schema) => {
      const valid = await outcomeOf({ schema, handler: echo }, receivedOf('{"lines":[]}'));
      expect(valid.result).toEqual({ lines: [], note: 'none' });

      const invalid = await outcomeOf(
        { schema, handler: echo },
        receivedOf('{"lines":[{"cents":"4111"}]}'),
      );
      expect(invalid).toMatchObject({
        reason: 'UnreadableBody',
        detail: expect.stringMatching(/lines\.0\.cents: .*number/),
      });
      expect(invalid.error.message).toBe('The body does not match the schema at lines.0.cents.');
    },
  );
});

describe('the context', () => {
  const keyOf = async (received, options = {}) =>
    (await outcomeOf({ ...options, handler: (_body, context) => context.idempotencyKey }, received))
      .result;

  test('has a key that depends on the source, the first id and the bytes, and on nothing else', async () => {
    const others = [
      receivedOf('2'),
      receivedOf('1', { source: 'refunds' }),
      receivedOf('1', { messageId: 'o-2' }),
    ];
    const keys = await Promise.all([receivedOf('1'), ...others].map((received) => keyOf(received)));
    expect(new Set(keys).size).toBe(4);
    expect(await keyOf(receivedOf('1', { history: { attempt: 7 }, deliveryCount: 2 }))).toBe(
      keys[0],
    );
  });

  test('keeps the key that earlier releases gave, since a retry may span an upgrade', async () => {
    expect(await keyOf(receivedOf('1'))).toBe('cd999fd117936f31307115b216d8de2c');
  });

  test("takes the user's own key", async () => {
    const idempotencyKey = (body, message) => `${message.subject}-${body.id}`;
    expect(await keyOf(receivedOf('{"id":7}'), { idempotencyKey })).toBe('order-7');
  });

  test('survives a spread, and its log is bound to the message', async () => {
    const { logger, lines } = memoryLogger();
    const { result } = await outcomeOf({ logger, handler: (_body, context) => ({ ...context }) });
    result.log.info('hello');
    expect(result.signal.aborted).toBe(false);
    expect(lines).toMatchObject([
      { entity: 'orders', messageId: 'o-1', correlationId: 'c-1', attempt: 1 },
    ]);
  });
});

test.each([
  ['nothing', undefined, 'reschedule'],
  ['a string', 'no', 'reschedule'],
  ['an abort that was not ours', new DOMException('aborted', 'AbortError'), 'reschedule'],
  ['a bug', new TypeError('x is not a function'), 'dead-letter'],
])('a handler that throws %s', async (_name, thrown, action) => {
  expect(await outcomeOf({ handler: () => Promise.reject(thrown) })).toMatchObject({ action });
});

test("the user's classifier has its say", async () => {
  const classify = createClassifier({
    rules: [(error) => (error.status === 404 ? { kind: 'transient' } : undefined)],
  });
  const handler = () => Promise.reject({ status: 404 });
  expect(await outcomeOf({ handler })).toMatchObject({ action: 'dead-letter' });
  expect(await outcomeOf({ handler, classify })).toMatchObject({ action: 'reschedule' });
});

test.each([
  ['shutdown', 'dead-letter'],
  ['deadline', 'dead-letter'],
  ['lock-lost', 'release'],
])(
  'a call with an unknown outcome, cut short by %s, is not offered again',
  async (reason, action) => {
    const received = receivedOf('{}');
    async function handler(_body, context) {
      const call = untilAborted(context);
      received.lease.end(reason);
      throw new OutcomeUnknownError('cut short', { cause: await call.catch((error) => error) });
    }
    expect(await outcomeOf({ handler }, received)).toMatchObject({ action });
  },
);

test('a handler does not start once its lock is lost', async () => {
  const received = receivedOf('{}');
  const handler = jest.fn();
  received.lease.end('lock-lost');
  expect(await outcomeOf({ handler }, received)).toMatchObject({ action: 'release' });
  expect(handler).not.toHaveBeenCalled();
});

test("a user's backoff that throws is logged, and the default takes its place", async () => {
  const { logger, lines } = memoryLogger();
  const fail = () => {
    throw new Error('no such step');
  };
  const outcome = await outcomeOf({ logger, retry: { backoff: { delayMs: fail } }, handler: fail });
  expect(outcome.action).toBe('reschedule');
  expect(outcome.delayMs).toBeGreaterThanOrEqual(8_000);
  expect(lines).toMatchObject([
    { level: 'error', msg: expect.stringContaining('backoff') },
    { action: 'reschedule' },
  ]);
});

test('so does one that throws when a message parks', async () => {
  const fail = () => {
    throw new Error('no such step');
  };
  const options = { logger: memoryLogger().logger, retry: { backoff: { delayMs: fail } } };
  const processor = new Processor('test', { ...options, handler: fail }, systemRuntime);
  processor.settings.parkingBackoff = processor.settings.backoff;
  await processor.process(receivedOf('{}'));
  const second = receivedOf('{}', { messageId: 'o-2' });
  expect(await processor.process(second)).toMatchObject({ action: 'park' });
});

describe.each([
  [
    'a broad rule',
    createClassifier({ rules: [(error) => /down/.test(error.message) && 'transient'] }),
  ],
  ['a classifier that retries all', () => ({ kind: 'transient', reason: 'Any' })],
  ['one that gives up on all', () => ({ kind: 'permanent', reason: 'Any' })],
])('with %s', (_name, classify) => {
  test('a call in doubt is still made once, and ends as an unknown outcome', async () => {
    const charge = jest.fn().mockRejectedValue(new Error('The line is down.'));
    const payments = retry({ idempotent: false });
    const around = retry({ classify, backoff: constant({ delayMs: 0 }) });
    const handler = () =>
      around.execute(() => payments.execute(charge)).catch(() => Promise.reject(new Error('down')));
    expect(await outcomeOf({ handler, classify })).toMatchObject({ reason: 'OutcomeUnknown' });
    expect(charge).toHaveBeenCalledTimes(1);
  });
});

describe('once', () => {
  test.each([[''], [' '], [Promise.resolve('o-1')], [{}]])(
    'refuses the idempotency key %j, which other messages would share',
    async (key) => {
      const work = jest.fn();
      const handler = (_body, { once }) => once('charge', work);
      const outcome = await outcomeOf({ handler, inbox: memoryInbox(), idempotencyKey: () => key });
      expect(outcome.error.message).toMatch(/idempotencyKey.*non-empty string/);
      expect(work).not.toHaveBeenCalled();
    },
  );

  test('warns of a name that is used twice at once, and not of one that is tried again', async () => {
    const { logger, lines } = memoryLogger();
    const refuse = () => Promise.reject(new TransientError('No', { mayHaveSucceeded: false }));
    async function handler(_body, { once }) {
      await once('charge', refuse).catch(() => once('charge', () => 1));
      await Promise.allSettled([once('refund', () => 1), once('refund', () => 2)]);
    }
    await outcomeOf({ handler, logger, inbox: memoryInbox() });
    expect(lines).toMatchObject([{ level: 'warn', step: 'refund' }]);
  });
});

test("a logger like console gets holdfast's lines and the handler's as JSON, with secrets hidden", async () => {
  const lines = [];
  const write = (line) => lines.push(JSON.parse(line));
  const logger = { debug: write, info: write, warn: write, error: write };
  const handler = (_body, { log }) => {
    log.child({ step: 'charge' }).info({ password: 'hunter2' }, 'Charging');
    throw new Error('Down');
  };
  await outcomeOf({ handler, logger });
  expect(lines).toMatchObject([
    {
      level: 'info',
      time: expect.any(String),
      msg: 'Charging',
      messageId: 'o-1',
      step: 'charge',
      password: '***',
    },
    { msg: 'Message failed and will be tried again', messageId: 'o-1', error: { message: 'Down' } },
  ]);
});

test.each(['shutdown', 'deadline', 'lock-lost'])(
  'a signal does not abort for a %s that comes while its message is being completed',
  async (reason) => {
    const received = receivedOf('{}');
    received.settle = async () => received.lease.end(reason);
    const outcome = await outcomeOf({ handler: (_body, { signal }) => signal }, received);
    expect(received.lease.endedBy).toBe(reason);
    expect([outcome.action, outcome.result.aborted]).toEqual(['complete', false]);
  },
);
