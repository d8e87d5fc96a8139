import {
  copyOf,
  decodeMessage,
  encodeMessage,
  plainValue,
  readCounters,
  readStamp,
} from '@holdfast/service-bus';
import { fc } from '@holdfast/test-support';
import rhea from 'rhea';

import { toSdk } from '../src/codec/sdk';

const { types } = rhea;
const enqueuedAt = Date.UTC(2030, 0, 1);

const messageWith = (more) => ({
  messageId: 'copy-id',
  body: Buffer.from('{}'),
  bodyType: 'data',
  fields: {},
  properties: {},
  sequenceNumber: '1',
  enqueuedAt,
  deliveryCount: 1,
  ...more,
});

const typecodes = (properties) =>
  Object.values(properties).map((value) => value.toRheaTyped().type.typecode);

describe('a message on the wire', () => {
  test('keeps the AMQP type of every property', () => {
    const properties = {
      int: types.wrap_int(70_000),
      long: types.wrap_long(Buffer.from('7fffffffffffffff', 'hex')),
      wholeDouble: types.wrap_double(2),
      float: types.wrap_float(0.5),
      uuid: types.wrap_uuid(Buffer.alloc(16, 7)),
      symbol: types.wrap_symbol('name'),
    };
    const decoded = decodeMessage(
      rhea.message.encode({ application_properties: properties, body: 1 }),
    );
    expect(typecodes(decodeMessage(encodeMessage(decoded)).properties)).toEqual(
      typecodes(properties),
    );
  });

  test('joins several data sections', () => {
    const body = rhea.message.data_sections([Buffer.from('ab'), Buffer.from('c')]);
    expect(decodeMessage(rhea.message.encode({ body }))).toMatchObject({
      body: Buffer.from('abc'),
    });
  });

  test('takes the longest lifetime that AMQP can state for none', () => {
    expect(
      decodeMessage(rhea.message.encode({ ttl: 2 ** 32 - 1, body: 1 })).expiresAt,
    ).toBeUndefined();
  });

  test.each([
    [60_000, 60_000],
    [undefined, 3_600_000],
  ])('with a ttl of %s and times an hour apart, lives %i ms', (ttl, lifetimeMs) => {
    const times = { creation_time: new Date(1e12), absolute_expiry_time: new Date(1e12 + 3.6e6) };
    const message = decodeMessage(rhea.message.encode({ ttl, ...times, body: 1 }));
    expect(message.expiresAt - message.enqueuedAt).toBe(lifetimeMs);
  });

  test('reads back whole, whatever it holds', () => {
    const bytes = fc.uint8Array().map((array) => Buffer.from(array));
    const text = fc.string({ unit: 'grapheme', minLength: 1 });
    const value = fc.oneof(
      text,
      fc.double({ noInteger: true, noNaN: true, noDefaultInfinity: true }),
      fc.maxSafeInteger(),
      fc.boolean(),
      bytes,
      fc.date({ noInvalidDate: true }),
      fc.constant(null),
    );
    const messages = fc.record({
      messageId: text,
      body: bytes,
      fields: fc.record(
        {
          correlationId: text,
          subject: text,
          sessionId: text,
          partitionKey: text,
        },
        { requiredKeys: [] },
      ),
      properties: fc.dictionary(text, value, { noNullPrototype: true }),
      sequenceNumber: fc.bigInt(0n, 2n ** 63n - 1n).map(String),
      expiresAt: fc.option(fc.integer({ min: enqueuedAt + 1, max: enqueuedAt + 2 ** 31 }), {
        nil: undefined,
      }),
      deliveryCount: fc.integer({ min: 1, max: 2_000 }),
    });
    fc.assert(
      fc.property(messages, (parts) => {
        const decoded = decodeMessage(encodeMessage(messageWith(parts)));
        const properties = Object.fromEntries(
          Object.entries(decoded.properties).map(([name, typed]) => [name, plainValue(typed)]),
        );
        expect({ ...decoded, properties }).toEqual(messageWith(parts));
      }),
      { seed: 11, numRuns: 300 },
    );
  });
});

test('what 0.1.0 archived as a binary property is never sent as binary', () => {
  const bytesOf = (length) =>
    fc.uint8Array({ minLength: length, maxLength: length }).map((array) => Buffer.from(array));
  const sent = fc.oneof(
    bytesOf(4).map(types.Decimal32),
    bytesOf(8).map(types.Long),
    bytesOf(8).map(types.Ulong),
    bytesOf(16).map(types.Uuid),
    bytesOf(16).map(types.Decimal128),
  );
  const encoded = (properties) => rhea.message.encode({ application_properties: properties });
  const asReceived = (properties) =>
    rhea.message.decode(encoded(properties)).application_properties;
  fc.assert(
    fc.property(sent, (value) => {
      const stored = asReceived({ value });
      fc.pre(Buffer.isBuffer(stored.value));
      const copied = toSdk({}, decodeMessage(encoded(stored))).applicationProperties;
      expect(typecodes(copied)).not.toContain(types.Vbin8.typecode);
      expect(asReceived(copied)).toEqual(stored);
    }),
    { seed: 15, numRuns: 500 },
  );
});

describe('counters', () => {
  const VERSION_1 = {
    holdfastFormat: 1,
    holdfastSource: 'orders',
    holdfastMessageId: 'o-1',
    holdfastEnqueuedAt: new Date('2029-12-31T23:00:00Z'),
    holdfastAttempt: 4,
    holdfastFirstFailedAt: new Date('2029-12-31T23:00:01Z'),
    holdfastExpiresAt: new Date('2030-01-02T00:00:00Z'),
    holdfastDelayMs: 40_000,
    holdfastCrashes: 1,
    holdfastReplays: 2,
    holdfastTriages: 3,
  };
  const counters = {
    messageId: 'o-1',
    enqueuedAt: Date.UTC(2029, 11, 31, 23),
    history: {
      attempt: 4,
      firstFailedAt: Date.UTC(2029, 11, 31, 23, 0, 1),
      expiresAt: Date.UTC(2030, 0, 2),
      previousDelayMs: 40_000,
      crashes: 1,
    },
    replays: 2,
    triages: 3,
  };

  test('of format 1 are read, and are what is written', () => {
    expect(readCounters(messageWith({ properties: VERSION_1 }), 'orders')).toEqual(counters);
    expect(copyOf(messageWith({}), 'next-id', 'orders', counters).properties).toEqual(VERSION_1);
    const stamp = {
      holdfastFailedAttempts: 10,
      holdfastErrorType: 'HttpError',
      holdfastDeadLetteredAt: new Date(enqueuedAt),
    };
    expect(readStamp(messageWith({ properties: stamp }))).toEqual({
      attempts: 10,
      errorType: 'HttpError',
      deadLetteredAt: enqueuedAt,
    });
  });

  test('carry the latest failure, which a replay by release 0.1.0 leaves behind to no effect', () => {
    const lastFailedAt = Date.UTC(2029, 11, 31, 23, 30);
    const parked = {
      ...counters,
      history: { ...counters.history, lastFailedAt, lookedPermanent: true },
    };
    const { properties } = copyOf(messageWith({}), 'next-id', 'orders', parked);
    expect(properties).toEqual({
      ...VERSION_1,
      holdfastLastFailedAt: new Date(lastFailedAt),
      holdfastLookedPermanent: 1,
    });
    expect(readCounters(messageWith({ properties }), 'orders')).toEqual(parked);

    const replayed = { ...properties, holdfastFirstFailedAt: undefined };
    const { history } = readCounters(messageWith({ properties: replayed }), 'orders');
    expect([history.lastFailedAt, history.lookedPermanent]).toEqual([undefined, undefined]);
  });

  test.each([
    ['strings', (value) => (value instanceof Date ? value.toISOString() : String(value))],
    ['numbers', (value) => value.valueOf()],
  ])('are read when a tool has turned them into %s', (_name, change) => {
    const properties = Object.fromEntries(
      Object.entries(VERSION_1).map(([name, value]) => [name, change(value)]),
    );
    expect(readCounters(messageWith({ properties }), 'orders')).toEqual(counters);
  });

  test('that are damaged still give a usable history, which a copy carries on', () => {
    const { holdfastSource, ...others } = VERSION_1;
    const damage = fc.record(
      Object.fromEntries(
        Object.keys(others).map((name) => [
          name,
          fc.anything({ withDate: true, withBigInt: true, withTypedArray: true }),
        ]),
      ),
    );
    fc.assert(
      fc.property(damage, (properties) => {
        const message = messageWith({ properties: { ...properties, holdfastSource } });
        const read = readCounters(message, 'orders');
        expect(Number.isSafeInteger(read.history.attempt) && read.history.attempt >= 1).toBe(true);
        expect(read.history.firstFailedAt ?? 0).toBeLessThanOrEqual(enqueuedAt);
        const copy = decodeMessage(
          encodeMessage({ ...message, ...copyOf(message, 'next-id', 'orders', read) }),
        );
        expect(readCounters(copy, 'orders')).toEqual(read);
      }),
      { seed: 12, numRuns: 500 },
    );
  });
});
