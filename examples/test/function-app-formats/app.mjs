// Every kind of function. Each message fails once, and then for good.
import { constant, PermanentError } from 'holdfast';
import {
  archiveDeadLetters,
  monitorHealth,
  serviceBusQueue,
  serviceBusQueueWithRetries,
  serviceBusTopic,
  storageQueue,
} from 'holdfast/functions';

function fail(attempt) {
  throw attempt === 1 ? new Error('later') : new PermanentError('never');
}

const shared = {
  connection: 'Bus',
  retry: { backoff: constant({ delayMs: 10 }) },
  handler: (_body, { attempt }) => fail(attempt),
};

serviceBusQueue('one', { ...shared, queueName: 'one' });
serviceBusQueue('many', { ...shared, queueName: 'many', cardinality: 'many' });
serviceBusQueue('sessions', { ...shared, queueName: 'sessions', sessions: true });
serviceBusTopic('topic', {
  ...shared,
  topicName: 'events',
  subscriptionName: 'all',
  retryQueue: 'retries',
});
storageQueue('storage', { ...shared, connection: 'AzureWebJobsStorage', queueName: '%Jobs%' });
serviceBusQueueWithRetries('migrated', {
  connection: 'Bus',
  queueName: 'migrated',
  retryConfiguration: { maxRetries: 3, delaySeconds: 0.01 },
  handler: (_message, { publishCount }) => fail(publishCount),
});
archiveDeadLetters('archive', { connection: 'Bus', queueName: 'one' });
monitorHealth('health', { connection: 'Bus', queueName: 'many', deadLetters: { threshold: 0 } });
