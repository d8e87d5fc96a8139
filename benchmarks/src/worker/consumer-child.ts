// The other end of `ConsumerProcess`.
import type { Command, Figures } from './consumer-process';
import { consumers, type Stop } from './consumers';

let stop: Stop | undefined;
let sampler: NodeJS.Timeout | undefined;
let figures: Figures = { lastStartAt: 0, peakHeapBytes: 0 };

function sampleHeap(): void {
  gc?.();
  figures.peakHeapBytes = Math.max(figures.peakHeapBytes, process.memoryUsage().heapUsed);
}

async function runCommand(command: Command): Promise<void> {
  if (command.type === 'start') {
    figures = { lastStartAt: 0, peakHeapBytes: 0 };
    if (command.watchHeap) sampler = setInterval(sampleHeap, 250);
    stop = await consumers[command.consumer](command.job, () => {
      figures.lastStartAt = performance.timeOrigin + performance.now();
    });
  } else if (command.type === 'stop') {
    clearInterval(sampler);
    await stop?.();
  }
}

process.on(
  'message',
  (command: Command) => void runCommand(command).then(() => process.send?.(figures)),
);
process.on('disconnect', () => process.exit());
