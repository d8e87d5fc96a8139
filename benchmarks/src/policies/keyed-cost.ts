// Prints what `keyed` holds after a million keys, or what a hit costs, or the same for a plain Map.
import { circuitBreaker, compose, keyed, retry, timeout, type Policy } from 'holdfast';

import { cpuMs } from './cpu-time';

type Registry = { get(key: string): Policy | undefined };

const KEYS = 1_000_000;
const DEFAULT_CAP = 10_000;

const policies: Record<string, (key: string) => Policy> = {
  breaker: (name) => circuitBreaker({ name }),
  pipeline: (name) => compose(retry(), circuitBreaker({ name }), timeout({ ms: 5_000 })),
};

function liveBytes(): number {
  gc?.();
  return process.memoryUsage().heapUsed;
}

/** Each key makes one call. */
async function megabytes(make: (key: string) => Policy, keys: number): Promise<number> {
  const before = liveBytes();
  const registry = keyed(make);
  for (let key = 0; key < keys; key++) await registry.get(`tenant-${key}`).execute(() => key);
  // Gives the timeouts' idle timers time to run out.
  if (make === policies.pipeline) await new Promise((resolve) => setTimeout(resolve, 5_100));
  const bytes = liveBytes() - before;
  if (registry.size !== Math.min(keys, DEFAULT_CAP))
    throw new Error(`It holds ${registry.size} keys.`);
  return bytes / 1e6;
}

/** Over all the keys of a full registry, in an order that is not that of their making. */
function nanosecondsPerHit(contender: string): number {
  const names = Array.from({ length: DEFAULT_CAP }, (_, key) => `tenant-${key}`);
  const make = (name: string): Policy => circuitBreaker({ name });
  const registry: Registry =
    contender === 'map' ? new Map(names.map((name) => [name, make(name)])) : keyed(make);
  for (const name of names) registry.get(name);
  const order = names.map((_, index) => names[(index * 7_919) % DEFAULT_CAP] ?? '');
  function measure(rounds: number): number {
    const start = cpuMs();
    let hits = 0;
    for (let round = 0; round < rounds; round++)
      for (const name of order) if (registry.get(name)) hits++;
    return ((cpuMs() - start) * 1e6) / hits;
  }
  measure(200);
  return measure(500);
}

async function main(figure = '', contender = '', keys = String(KEYS)): Promise<void> {
  if (figure === 'hit') return console.log(nanosecondsPerHit(contender));
  const make = policies[contender];
  if (!make) throw new Error(`There is no contender "${contender}".`);
  console.log(await megabytes(make, Number(keys)));
}

void main(...process.argv.slice(2));
