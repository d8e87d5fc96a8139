import type { ServiceBusReceiver, ServiceBusSessionReceiver } from '@azure/service-bus';
import { onAbort } from '@holdfast/core';

import { nameIn } from '../connections';
import type { RegisteredFunction } from '../core';
import { triggerOf } from '../language-worker';
import { receiveLoop, withRenewal, type HostContext, type Listener } from '../listener';
import { codeOf, receive, RECEIVER_OPTIONS, settle, type Message } from './sdk';
import { isBatch, serviceBusInput } from './input';

const LONG_POLL_MS = 60_000;

/** Feeds a Service Bus trigger, and settles as the host does. */
export function serviceBusListener(target: RegisteredFunction, host: HostContext): Listener {
  const { config, journal, worker, stopping: abortSignal } = host;
  const [, trigger] = triggerOf(target);
  const client = host.clients.for(trigger);
  const entity =
    nameIn(trigger, 'queueName') ||
    `${nameIn(trigger, 'topicName')}/Subscriptions/${nameIn(trigger, 'subscriptionName')}`;
  const what = `"${target.name}" on ${entity}`;

  const key = (name: string): string => `extensions.serviceBus.${name}`;
  const batches = isBatch(target);
  const size = batches ? (config.count(key('maxMessageBatchSize')) ?? 1_000) : 1;
  const renewForMs = config.lockRenewalMs(batches ? 'many' : 'one');
  const autoCompletes =
    trigger.autoCompleteMessages ?? config.text(key('autoCompleteMessages')) !== 'false';
  const limit = (name: string, usual: number): number =>
    batches ? 1 : (config.count(key(name)) ?? usual);
  // The real host waits a minute, which would leave a test's later sessions waiting as long.
  const sessionIdleMs = config.durationMs(key('sessionIdleTimeout')) ?? 250;

  function failToListen(error: unknown): never {
    if (codeOf(error) === 'MessagingEntityNotFound') {
      const problem = `"${target.name}" listens to "${entity}", which the broker does not have.`;
      journal.failWaits(target.name, `${problem} Create it, or fix the name.`);
    }
    throw error;
  }

  async function dispatch(receiver: ServiceBusReceiver, messages: Message[]): Promise<void> {
    const { settlers } = host.settlement;
    const unsettled = new Set(messages);
    for (const message of messages) {
      settlers.set(String(message.lockToken), async (settlement) => {
        await settle(receiver, message, settlement);
        unsettled.delete(message);
      });
    }
    const invocation = await worker.invoke(target, () => serviceBusInput(target, messages));
    for (const { lockToken } of messages) settlers.delete(String(lockToken));

    const type = invocation.status === 'succeeded' ? 'complete' : 'abandon';
    if (type === 'abandon' || autoCompletes) {
      const settlements = [...unsettled].map((message) =>
        settle(receiver, message, { type }).catch((error) => journal.trouble(what, error)),
      );
      await Promise.all(settlements);
    }
    journal.record(invocation);
  }

  async function listenToQueue(concurrency: number): Promise<void> {
    const receiver = client.createReceiver(entity, { ...RECEIVER_OPTIONS });
    // An aborted receive leaves its credit, and would lock a message that a stop gives back. So the
    // link is closed, and a receiver that never receives does the settling.
    const settler = client.createReceiver(entity, { ...RECEIVER_OPTIONS });
    onAbort(
      abortSignal,
      () => void receiver.close().catch((error) => journal.trouble(what, error)),
    );
    await receiveLoop(host, what, concurrency, async () => {
      // A signal for each call, since the SDK leaves a listener on it whenever a batch is short.
      const call = new AbortController();
      const watching = onAbort(abortSignal, () => call.abort());
      const options = { maxWaitTimeInMs: LONG_POLL_MS, abortSignal: call.signal };
      const messages = await receive(receiver, size, options)
        .catch(failToListen)
        .finally(() => watching.dispose());
      const [first] = messages;
      if (!first) return [];
      const renew = (): Promise<Date> => settler.renewMessageLock(first);
      const lock = { until: first.lockedUntilUtc, renew, forMs: renewForMs };
      return [() => withRenewal(lock, () => dispatch(settler, messages))];
    });
  }

  async function drain(session: ServiceBusSessionReceiver): Promise<void> {
    const { sessions } = host.settlement;
    const renew = (): Promise<Date> => session.renewSessionLock();
    // As in the real host, the time for renewals runs from accepting the session, not for each message.
    const lock = { until: session.sessionLockedUntilUtc, renew, forMs: renewForMs };
    try {
      await withRenewal(lock, async () => {
        while (!abortSignal.aborted) {
          const messages = await receive(session, size, { maxWaitTimeInMs: sessionIdleMs });
          if (messages.length === 0) return;
          const held = { receiver: session, shouldRelease: false };
          if (!sessions.has(session.sessionId)) sessions.set(session.sessionId, held);
          await dispatch(session, messages);
          sessions.delete(session.sessionId);
          // Otherwise the next message follows, even if an earlier one is still unsettled.
          if (held.shouldRelease) return;
        }
      });
    } finally {
      await session.close();
    }
  }

  async function acceptSession(): Promise<(() => Promise<void>)[]> {
    try {
      const session = await client.acceptNextSession(entity, { ...RECEIVER_OPTIONS });
      if (!abortSignal.aborted) return [() => drain(session)];
      await session.close();
    } catch (error) {
      const code = codeOf(error);
      if (code !== 'ServiceTimeout' && code !== 'SessionCannotBeLocked') failToListen(error);
    }
    return [];
  }

  function listenToSessions(concurrency: number): Promise<void> {
    // The wait for a session cannot be aborted, so a stop leaves it behind.
    const stopped = new Promise<[]>((resolve) => onAbort(abortSignal, () => resolve([])));
    return receiveLoop(host, what, concurrency, () => Promise.race([acceptSession(), stopped]));
  }

  const concurrency = trigger.isSessionsEnabled
    ? limit('maxConcurrentSessions', 8)
    : limit('maxConcurrentCalls', 16);
  return () => (trigger.isSessionsEnabled ? listenToSessions : listenToQueue)(concurrency);
}
