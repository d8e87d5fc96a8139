// Prints the heap that monitoring holds after a given number of failures, each with its own text.
import { createRequire } from 'node:module';

import { healthChecks, instrument } from 'holdfast/monitoring';

import { startSdk } from './sdk';

// A million messages through a broker would take minutes, so the events go straight onto the bus.
const { telemetry } = createRequire(__filename)('holdfast')[Symbol.for('holdfast.packages')][0] as {
  telemetry: { emit(event: object): void };
};

// Letters, because texts that differ only in digits would be folded into one.
const wordFor = (index: number): string =>
  String(index).replace(/\d/g, (digit) => String.fromCharCode(103 + Number(digit)));

function heapBytes(): number {
  gc?.();
  return process.memoryUsage().heapUsed;
}

async function main(failures: number): Promise<void> {
  startSdk();
  instrument();
  const checks = healthChecks({ alerts: () => {} });
  const before = heapBytes();
  for (let index = 0; index < failures; index++) {
    const word = wordFor(index);
    telemetry.emit({
      type: 'outcome',
      system: 'servicebus',
      source: 'orders',
      action: 'reschedule',
      failureKind: 'unknown',
      durationMs: 5,
      error: { type: `${word}Error`, message: `No customer is called ${word}` },
    });
  }
  const report = await checks.run();
  const bytes = heapBytes() - before;
  await checks.stop();
  if (report.checks[0]?.count !== failures) throw new Error('Not every failure was counted.');
  console.log(JSON.stringify(bytes));
}

void main(Number(process.argv[2]));
