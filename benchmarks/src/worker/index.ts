import { startBrokerProcess, type BrokerProcess } from '../harness/broker';
import { interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { ConsumerProcess } from './consumer-process';
import { loneMessageMs, timeConsumer, type Scenario } from './rounds';

interface Processes {
  broker: BrokerProcess;
  ours: ConsumerProcess;
  sdk: ConsumerProcess;
}

interface Comparison extends Scenario {
  name: string;
  sdkConcurrency: number;
  target?: number;
}

// The worker holds 16 at the handlers, up to 300 fetched ahead, and those that it is settling.
// With 200 KB bodies it fetches 160 ahead.
const AS_MANY_LOCKS = 516;
const AS_MANY_LARGE_LOCKS = 176;

const instant = { handler: 'succeeds', messages: 10_000, latencyMs: 5 } as const;
const failing = { ...instant, handler: 'fails' } as const;

const COMPARISONS: Comparison[] = [
  { name: 'All succeed', ...instant, sdkConcurrency: 16, target: 6 },
  { name: 'All rescheduled', ...failing, sdkConcurrency: 16, target: 8 },
  {
    name: 'All succeed, no latency',
    ...instant,
    latencyMs: 0,
    sdkConcurrency: AS_MANY_LOCKS,
    target: 1,
  },
  {
    name: 'All rescheduled, no latency',
    ...failing,
    latencyMs: 0,
    sdkConcurrency: AS_MANY_LOCKS,
    target: 1,
  },
  {
    name: 'All succeed, 200 KB bodies',
    ...instant,
    messages: 1_000,
    bodyBytes: 200_000,
    sdkConcurrency: AS_MANY_LARGE_LOCKS,
    target: 1,
  },
  {
    name: 'All rescheduled, 200 KB bodies',
    ...failing,
    messages: 500,
    bodyBytes: 200_000,
    sdkConcurrency: AS_MANY_LARGE_LOCKS,
    target: 1,
  },
  {
    name: 'All rescheduled, 100 properties',
    ...failing,
    messages: 2_000,
    properties: 100,
    sdkConcurrency: 16,
  },
];

async function compare(
  { broker, ours, sdk }: Processes,
  { name, sdkConcurrency, target, ...scenario }: Comparison,
): Promise<Row> {
  const rates = await interleaved(3, {
    ours: async () => (await timeConsumer(broker, ours, scenario)).perSecond,
    sdk: async () =>
      (await timeConsumer(broker, sdk, { ...scenario, concurrency: sdkConcurrency })).perSecond,
  });
  const peer = { name: `subscribe, ${sdkConcurrency} at once`, value: rates.sdk };
  return { name, unit: 'msg/s', better: 'higher', ours: rates.ours, peer, target };
}

async function slowHandlers({ broker, ours }: Processes): Promise<Row> {
  const { perSecond } = await timeConsumer(broker, ours, {
    handler: 'takes 20 ms',
    messages: 6_000,
    latencyMs: 5,
  });
  const peer = { name: 'the limit: 16 per 20 ms', value: 800 };
  return {
    name: '20 ms handlers',
    unit: 'msg/s',
    better: 'higher',
    ours: perSecond,
    peer,
    target: 0.9,
  };
}

async function loneMessage({ broker, ours }: Processes): Promise<Row> {
  const peer = { name: 'the limit', value: 50 };
  return {
    name: 'Lone message starts after',
    unit: 'ms',
    better: 'lower',
    ours: await loneMessageMs(broker, ours),
    peer,
    target: 1,
  };
}

async function memory({ broker, ours }: Processes): Promise<Row> {
  const peakMegabytes = async (messages: number): Promise<number> =>
    (await timeConsumer(broker, ours, { ...instant, messages, watchHeap: true })).peakHeapBytes /
    2 ** 20;
  const peer = { name: 'ours at 20,000', value: await peakMegabytes(20_000) };
  return {
    name: 'Peak live heap, 200,000 messages',
    unit: 'MB',
    better: 'lower',
    ours: await peakMegabytes(200_000),
    peer,
    target: 0.9,
  };
}

export async function run(): Promise<Row[]> {
  const processes = {
    broker: await startBrokerProcess(),
    ours: new ConsumerProcess('holdfast'),
    sdk: new ConsumerProcess('sdk'),
  };
  const rows: Row[] = [];
  for (const one of COMPARISONS) rows.push(await compare(processes, one));
  for (const measure of [slowHandlers, loneMessage, memory]) rows.push(await measure(processes));
  await Promise.all([processes.ours.close(), processes.sdk.close(), processes.broker.close()]);
  return rows;
}
