import { ServiceBusAdministrationClient } from '@azure/service-bus';

import {
  ALL_ENTITIES,
  ENTITIES,
  expectNothingIn,
  notPassed,
  outcomes,
  timedBroker,
  unique,
} from './rig';

describe('a broker that behaves', () => {
  test.each([
    ['a plain queue', {}, { duplicates: 'settings' }],
    ['duplicate detection and a short lock', unique, {}],
    ['partitions', { ...unique, partitioned: true }, {}],
    [
      'one delivery',
      { ...unique, maxDeliveryCount: 1 },
      { settlement: 'settings', 'delivery-count': 'settings' },
    ],
  ])('fails no check with %s, and is left empty', async (_name, settings, expected) => {
    const { broker, run } = await timedBroker(settings);
    const verification = await run(ALL_ENTITIES);

    expect(notPassed(verification)).toEqual(expected);
    expect(verification.checks).toHaveLength(26);
    expect(verification.leftBehind).toEqual([]);
    expectNothingIn(broker, ...ENTITIES);
  });

  test.each([-600_000, 600_000])('passes with a clock %i ms from ours', async (skewMs) => {
    const clock = {
      now: () => Date.now() + skewMs,
      monotonic: () => performance.now(),
      setTimer: (callback, delayMs) =>
        ((timer) => ({ cancel: () => clearTimeout(timer) }))(setTimeout(callback, delayMs)),
    };
    const { run } = await timedBroker(unique, { clock });
    const only = ['scheduled', 'scheduled-batch', 'cancel', 'lock-renewal', 'counts'];

    expect(notPassed(await run({ only }))).toEqual({});
  });

  test('without Manage rights, what needs them is not tried', async () => {
    const { broker, run } = await timedBroker();
    const connection = broker.connectionStringWith({ rights: ['Listen', 'Send'] });

    expect(notPassed(await run({ ...ALL_ENTITIES, connection }))).toEqual({
      duplicates: 'settings',
      counts: 'rights',
      subscription: 'rights',
    });
  });

  test('without administration, as on the emulator, the rest is still tried', async () => {
    const { run } = await timedBroker();
    jest
      .spyOn(ServiceBusAdministrationClient.prototype, 'getQueue')
      .mockRejectedValue(new Error('socket hang up'));

    expect(outcomes(await run({ only: ['bytes', 'counts'] }))).toEqual({
      alone: 'passed',
      bytes: 'passed',
      counts: 'settings',
    });
  });

  test('without the Send right, nothing fails', async () => {
    const { broker, run } = await timedBroker();
    const verification = await run({
      ...ALL_ENTITIES,
      connection: broker.connectionStringWith({ rights: ['Listen'] }),
    });

    expect(new Set(Object.values(notPassed(verification)))).toEqual(new Set(['rights']));
    expect(verification.leftBehind).toEqual([]);
  });

  test('what the Basic tier lacks is not tried', async () => {
    const { run } = await timedBroker({}, { tier: 'Basic', queues: { scratch: {} }, topics: {} });
    const verification = await run({ only: ['duplicates', 'session-state', 'subscription'] });

    expect(Object.values(outcomes(verification))).toEqual(['passed', 'tier', 'tier', 'tier']);
  });

  test('a busy broker disproves nothing', async () => {
    const { broker, run } = await timedBroker();
    broker.refuse({ operation: 'send', error: 'ServiceBusy' });

    expect(outcomes(await run({ only: ['bytes'] }))).toEqual({
      alone: 'unavailable',
      bytes: 'unavailable',
    });
  });
});
