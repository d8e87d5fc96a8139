// Searches one table for its last order, or erases all of them, and prints what that cost.
import { tableArchive, type Archive } from 'holdfast/dlq';

export interface Cost {
  found: number;
  ms: number;
  cpuMs: number;
  /** The most that survived a collection. */
  peakBytes: number;
}

const SAMPLE_EVERY = 500;

async function search(archive: Archive, count: number, onCount: OnCount): Promise<number> {
  const { total } = await archive.stats({ where: { id: String(count - 1) } }, { onScan: onCount });
  return total;
}

async function erase(archive: Archive, _count: number, onCount: OnCount): Promise<number> {
  const filter = { where: { note: 'x'.repeat(480) } };
  return (await archive.erase({ filter, why: 'a benchmark', onProgress: onCount })).erased;
}

type OnCount = (count: number) => void;

async function main([job, connection = '', tableName, count]: string[]): Promise<void> {
  const archive = tableArchive({ connection, tableName });
  await archive.list().next();
  const cost = { ms: 0, cpuMs: 0, peakBytes: 0 };
  const cpuMs = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1_000;
  // Adds the clocks' readings with this sign, so that the collections can be left out.
  const readClocks = (sign: 1 | -1): void => {
    cost.ms += sign * performance.now();
    cost.cpuMs += sign * cpuMs();
  };
  let sampledAt = 0;
  function sample(soFar: number): void {
    if (soFar - sampledAt < SAMPLE_EVERY) return;
    sampledAt = soFar;
    readClocks(1);
    globalThis.gc?.();
    const { heapUsed, external } = process.memoryUsage();
    cost.peakBytes = Math.max(cost.peakBytes, heapUsed + external);
    readClocks(-1);
  }

  readClocks(-1);
  const found = await (job === 'erase' ? erase : search)(archive, Number(count), sample);
  readClocks(1);
  console.log(JSON.stringify({ found, ...cost } satisfies Cost));
}

void main(process.argv.slice(2));
