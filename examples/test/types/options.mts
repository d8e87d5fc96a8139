// Compiled against the built package, never run. A line under @ts-expect-error must not compile.
import { retry, type RetryOptions as CallRetryOptions } from 'holdfast';
import { startWorker, type RetryOptions } from 'holdfast/service-bus';

const worker = { connection: 'Bus', handler() {} };
const subscription = { topicName: 'events', subscriptionName: 'billing' };

await startWorker({ ...worker, queueName: 'orders' });
await startWorker({ ...worker, ...subscription, retryQueue: 'billing-retry' });
await startWorker({ ...worker, ...subscription, sessions: true });
// @ts-expect-error: no source
await startWorker(worker);
// @ts-expect-error: a topic alone
await startWorker({ ...worker, topicName: 'events' });
// @ts-expect-error: two sources
await startWorker({ ...worker, ...subscription, queueName: 'orders' });
// @ts-expect-error: a queue's copies go to the queue itself
await startWorker({ ...worker, queueName: 'orders', retryQueue: 'orders-retry' });

declare const ofCall: CallRetryOptions;
declare const ofMessage: RetryOptions;
const onlyOfCall = { maxAttempts: 3, idempotent: false };
const onlyOfMessage = { maxAttempts: 3, maxAgeMs: 60_000 };
const ofBoth = { maxAttempts: 3 };

for (const options of [ofCall, onlyOfCall, ofBoth]) retry(options);
for (const options of [ofMessage, onlyOfMessage, ofBoth])
  await startWorker({ ...worker, queueName: 'orders', retry: options });
// @ts-expect-error: a message's options
retry(ofMessage);
// @ts-expect-error: a message's options
retry(onlyOfMessage);
// @ts-expect-error: a call's options
await startWorker({ ...worker, queueName: 'orders', retry: ofCall });
// @ts-expect-error: a call's options
await startWorker({ ...worker, queueName: 'orders', retry: onlyOfCall });
