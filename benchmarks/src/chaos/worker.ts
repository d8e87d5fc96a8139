// One worker process of the chaos run. It writes to the ledger synchronously, so a kill loses no line.
import { appendFileSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';
import { constant, PermanentError, TransientError } from 'holdfast';
import { startWorker } from 'holdfast/service-bus';

import { failsOn, kindOf, isIntact, numberOf, type Seen } from './orders';

export interface WorkerConfig {
  consumer: 'holdfast' | 'plain SDK';
  connectionString: string;
  ledgerPath: string;
  seed: number;
  handlerMs: number;
}

const { consumer, connectionString, ledgerPath, seed, handlerMs } = JSON.parse(
  process.argv[2] ?? '',
) as WorkerConfig;
const ledger = openSync(ledgerPath, 'a');
let sharedWrite: Promise<unknown> | undefined;

async function handle(message: Seen, attempt: number): Promise<void> {
  // Handlers finish together, as they do when they share a batched database write.
  await (sharedWrite ??= sleep(handlerMs).then(() => (sharedWrite = undefined)));
  const number = numberOf(message);
  if (Number.isNaN(number)) return;
  const kind = kindOf(seed, number);
  if (!isIntact(message)) appendFileSync(ledger, `altered ${number}\n`);
  if (kind === 'invalid') throw new PermanentError(`order ${number} is invalid`);
  if (failsOn(kind, attempt)) throw new TransientError(`order ${number} must wait`);
  appendFileSync(ledger, `handled ${number}\n`);
}

function runHoldfast(): Promise<unknown> {
  return startWorker({
    connection: connectionString,
    queueName: 'orders',
    retry: { backoff: constant({ delayMs: 100 }) },
    handler: (_order, { message, attempt }) => handle(message, attempt),
  });
}

// As the SDK's documentation has it: dead-letter what is invalid, and throw to have the rest abandoned.
async function runPlainSdk(): Promise<void> {
  const client = new ServiceBusClient(connectionString, {
    retryOptions: { retryDelayInMs: 250, timeoutInMs: 10_000 },
  });
  const receiver = client.createReceiver('orders', {
    skipParsingBodyAsJson: true,
    skipConvertingDate: true,
  });
  receiver.subscribe(
    {
      async processMessage(message) {
        try {
          await handle(message, (message.deliveryCount ?? 0) + 1);
        } catch (error) {
          if (!(error instanceof PermanentError)) throw error;
          await receiver.deadLetterMessage(message, {
            deadLetterReason: 'PermanentError',
            deadLetterErrorDescription: error.message,
          });
        }
      },
      processError: async () => undefined,
    },
    { maxConcurrentCalls: 16 },
  );
}

process.on('disconnect', () => process.exit());
// Starting in the middle of a fault may fail. The run then starts another, as a supervisor would.
(consumer === 'holdfast' ? runHoldfast() : runPlainSdk()).catch(() => process.exit(0));
