// Drains one queue, and prints the most memory that survived a collection early on and at any time.
import { drainDeadLetters, tableArchive } from 'holdfast/dlq';

const SAMPLE_EVERY = 2_000;

export interface MemoryResult {
  archived: number;
  earlyBytes: number;
  peakBytes: number;
}

async function main([connection = '', storage = '', queueName, early]: string[]): Promise<void> {
  let [sampledAt, earlyBytes, peakBytes] = [0, 0, 0];
  const { archived } = await drainDeadLetters({
    connection,
    queueName,
    archive: tableArchive({ connection: storage }),
    alerts() {},
    onProgress(totals) {
      if (totals.archived - sampledAt < SAMPLE_EVERY) return;
      sampledAt = totals.archived;
      globalThis.gc?.();
      const { heapUsed, external } = process.memoryUsage();
      peakBytes = Math.max(peakBytes, heapUsed + external);
      if (totals.archived <= Number(early)) earlyBytes = peakBytes;
    },
  });
  console.log(JSON.stringify({ archived, earlyBytes, peakBytes } satisfies MemoryResult));
}

void main(process.argv.slice(2));
