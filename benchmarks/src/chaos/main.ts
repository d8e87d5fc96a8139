// Works through a backlog while workers are killed and the broker misbehaves, then audits every message.
// With --payments, it audits a payment API's ledger instead.
import { parseArgs } from 'node:util';

import { markdownTable } from '../harness/report';
import { runPaymentTrial, type PaymentResult, type PaymentTrial } from './payments/trial';
import { runTrial, type Result } from './trial';

const COLUMNS: Record<keyof Result, string> = {
  faults: 'Faults',
  handled: 'Handled',
  deadLettered: 'Dead-lettered',
  expiredCopies: 'Expired copies',
  lost: 'Lost',
  misrouted: 'Misrouted',
  altered: 'Altered',
  stuck: 'Stuck',
  crashes: 'Crashes',
  duplicates: 'Duplicates',
};

const isFlawless = ({ lost, misrouted, altered, stuck, crashes }: Result): boolean =>
  lost + misrouted + altered + stuck + crashes === 0;

const MOST_ORDERS_IN_A_LOT = 10_000;

const PAYMENT_COLUMNS: Record<keyof PaymentResult, string> = {
  faults: 'Faults',
  paid: 'Charged once',
  inDoubtCharged: 'In doubt, charged',
  inDoubtUncharged: 'In doubt, not charged',
  chargedTwice: 'Charged twice',
  unaccounted: 'Unaccounted',
  misrouted: 'Misrouted',
  stuck: 'Stuck',
  crashes: 'Crashes',
};

// A run in which nearly everything is in doubt would keep the promise and be of no use.
function keepsPromise(result: PaymentResult, orders: number): boolean {
  const { chargedTwice, unaccounted, misrouted, stuck, crashes, paid } = result;
  return chargedTwice + unaccounted + misrouted + stuck + crashes === 0 && paid > orders / 2;
}

const figures = <Key extends string>(
  columns: Record<Key, string>,
  result: Record<Key, number>,
): string[] => Object.keys(columns).map((key) => result[key as Key].toLocaleString('en-US'));

async function auditMessages(messages: number, seed: number, withSdk: boolean): Promise<void> {
  const rows: string[][] = [];
  for (const consumer of withSdk ? (['holdfast', 'plain SDK'] as const) : (['holdfast'] as const)) {
    for (const duplicateDetection of [false, true]) {
      const result = await runTrial({ consumer, seed, messages, duplicateDetection });
      rows.push([consumer, duplicateDetection ? 'on' : 'off', ...figures(COLUMNS, result)]);
      if (consumer === 'holdfast' && !isFlawless(result)) process.exitCode = 1;
    }
  }
  console.log(`${messages.toLocaleString('en-US')} messages, seed ${seed}\n`);
  console.log(markdownTable(['Consumer', 'Duplicate detection', ...Object.values(COLUMNS)], rows));
}

/** Each lot has a new broker and table, because Azurite's time for a write grows with its table. */
async function runInLots({ usesOnce, orders, seed }: PaymentTrial): Promise<PaymentResult> {
  const lots = Math.ceil(orders / MOST_ORDERS_IN_A_LOT);
  const keys = Object.keys(PAYMENT_COLUMNS) as (keyof PaymentResult)[];
  const total = Object.fromEntries(keys.map((key) => [key, 0])) as unknown as PaymentResult;
  for (let lot = 0; lot < lots; lot++) {
    const size = Math.floor((orders + lot) / lots);
    const result = await runPaymentTrial({ usesOnce, orders: size, seed: seed + lot });
    for (const key of keys) total[key] += result[key];
    console.error(
      `Lot ${lot + 1} of ${lots}, ${usesOnce ? 'with' : 'without'} once:`,
      JSON.stringify(result),
    );
  }
  return total;
}

async function auditPayments(orders: number, seed: number): Promise<void> {
  const [guarded, bare] = await Promise.all([
    runInLots({ usesOnce: true, orders, seed }),
    runInLots({ usesOnce: false, orders, seed }),
  ]);
  // If nobody is charged twice without `once`, the faults have proved nothing.
  if (!keepsPromise(guarded, orders) || bare.chargedTwice === 0) process.exitCode = 1;
  const rows = [
    ['with once', ...figures(PAYMENT_COLUMNS, guarded)],
    ['without', ...figures(PAYMENT_COLUMNS, bare)],
  ];
  console.log(`${orders.toLocaleString('en-US')} orders, seed ${seed}\n`);
  console.log(markdownTable(['Handler', ...Object.values(PAYMENT_COLUMNS)], rows));
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      messages: { type: 'string', default: '100000' },
      seed: { type: 'string', default: '1' },
      'without-sdk': { type: 'boolean', default: false },
      payments: { type: 'boolean', default: false },
    },
  });
  const [messages, seed] = [Number(values.messages), Number(values.seed)];
  if (!(Number.isInteger(seed) && Number.isInteger(messages) && messages >= 100)) {
    throw new Error('--seed must be a whole number, and --messages one of at least 100.');
  }
  if (values.payments) await auditPayments(messages, seed);
  else await auditMessages(messages, seed, !values['without-sdk']);
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
