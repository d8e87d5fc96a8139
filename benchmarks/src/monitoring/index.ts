import path from 'node:path';

import { startBrokerProcess } from '../harness/broker';
import { inNewProcess, interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { ConsumerProcess } from '../worker/consumer-process';
import { timeConsumer, type Scenario } from '../worker/rounds';

const ROUNDS = 7;
const CASES = { succeeds: 'All succeed', fails: 'All rescheduled' } as const;

const script = (name: string): string => path.join(__dirname, `${name}.js`);

async function rateRows(): Promise<Row[]> {
  const broker = await startBrokerProcess();
  const off = new ConsumerProcess('holdfast');
  const api = new ConsumerProcess('holdfast', ['--require', script('with-api')]);
  const sdk = new ConsumerProcess('holdfast', ['--require', script('with-sdk')]);
  const rows: Row[] = [];
  try {
    for (const handler of ['succeeds', 'fails'] as const) {
      const scenario: Scenario = { handler, messages: 8_000, latencyMs: 5, traced: true };
      const rateOf = (consumer: ConsumerProcess) => async (): Promise<number> =>
        (await timeConsumer(broker, consumer, scenario)).perSecond;
      const rates = await interleaved(ROUNDS, {
        off: rateOf(off),
        api: rateOf(api),
        sdk: rateOf(sdk),
      });
      const peer = { name: 'telemetry off', value: rates.off };
      const row = { unit: 'msg/s', better: 'higher', peer } as const;
      rows.push(
        { ...row, name: `${CASES[handler]}, instrument() with no SDK`, ours: rates.api },
        {
          ...row,
          name: `${CASES[handler]}, SDK and health checks on`,
          ours: rates.sdk,
          target: 0.8,
        },
      );
    }
  } finally {
    await Promise.all([off, api, sdk, broker].map((process) => process.close()));
  }
  return rows;
}

async function heapRow(): Promise<Row> {
  const kibibytesAfter = async (failures: number): Promise<number> =>
    (await inNewProcess<number>(script('distinct-errors'), String(failures))) / 1_024;
  return {
    name: 'Heap held after 1,000,000 distinct error texts',
    unit: 'KiB',
    better: 'lower',
    ours: await kibibytesAfter(1_000_000),
    peer: { name: 'after 10,000', value: await kibibytesAfter(10_000) },
  };
}

export async function run(): Promise<Row[]> {
  return [...(await rateRows()), await heapRow()];
}
