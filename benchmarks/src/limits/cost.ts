// Prints what one contender costs: for an admitted call, or for each of many calls that wait.
import { cpuMs } from '../policies/cpu-time';
import { contenders } from './contenders';

/** Per call. */
export interface Cost {
  nanoseconds: number;
  bytes: number;
}

type Make = (typeof contenders)[string];

const BATCH = 1_000;
const ROUND_MS = 200;
const WINDOWS_TO_DRAIN = 100;

const call = async (): Promise<void> => {};

function liveBytes(): number {
  gc?.();
  return process.memoryUsage().heapUsed;
}

async function admitted(make: Make): Promise<Cost> {
  const limited = await make(1e9, 100, call);
  async function round(): Promise<number> {
    const start = cpuMs();
    let calls = 0;
    for (; cpuMs() - start < ROUND_MS; calls += BATCH) {
      for (let index = 0; index < BATCH; index++) await limited();
    }
    return ((cpuMs() - start) * 1e6) / calls;
  }
  await round();
  return { nanoseconds: await round(), bytes: 0 };
}

async function waiting(make: Make, count: number): Promise<Cost> {
  const limited = await make(count / WINDOWS_TO_DRAIN, 10, call);
  const bytesBefore = liveBytes();
  const queueing = cpuMs();
  const calls = Array.from({ length: count }, limited);
  const queueingMs = cpuMs() - queueing;
  const bytes = liveBytes() - bytesBefore;

  const draining = cpuMs();
  await Promise.all(calls);
  return { nanoseconds: ((queueingMs + cpuMs() - draining) * 1e6) / count, bytes: bytes / count };
}

async function main(name = '', waiters = ''): Promise<void> {
  const make = contenders[name];
  if (!make) throw new Error(`There is no contender "${name}".`);
  console.log(JSON.stringify(await (waiters ? waiting(make, Number(waiters)) : admitted(make))));
}

void main(...process.argv.slice(2));
