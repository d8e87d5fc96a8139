import { sleep } from '@holdfast/core';
import { Processor } from '@holdfast/recovery';
import { memoryLogger } from '@holdfast/test-support';

import { receivedOf } from '../../recovery/test/fake-transport';
import { limitedFleet, mostWithin } from './limited-fleet';

// The virtual clock gives the real event loop no turn.
jest.mock('../../recovery/src/handler/event-loop', () => ({ isTurnOverlong: () => false }));

test.each([
  { limit: 20, perMs: 1_000, workers: 3, least: 0.95, mostCopies: 0 },
  { limit: 20, perMs: 1_000, workers: 50, least: 0.85, mostCopies: 0.5 },
  { limit: 100, perMs: 60_000, workers: 1, least: 0.95, mostCopies: 0.1 },
  { limit: 100, perMs: 60_000, workers: 10, least: 0.95, mostCopies: 1.2 },
])('workers with an endless backlog use a shared quota, and copy little: %p', async (setup) => {
  const { limit, perMs, workers, least, mostCopies } = setup;
  const fleet = limitedFleet({ limit, perMs });
  const runtime = { clock: fleet.clock, random: () => 0.5 };
  const starts = [];
  let copies = 0;
  for (let worker = 0; worker < workers; worker++) {
    const { limiter } = fleet.add();
    function call() {
      starts.push(fleet.clock.monotonic());
      return sleep(100, undefined, fleet.clock);
    }
    const options = { handler: () => limiter.execute(call), logger: memoryLogger().logger };
    const processor = new Processor('test', options, runtime);
    for (let slot = 0; slot < 16; slot++) {
      void (async () => {
        for (;;) {
          const { action } = await processor.process(receivedOf('1', {}, runtime));
          if (action !== 'complete') copies++;
        }
      })();
    }
  }
  const windows = perMs > 1_000 ? 10 : 100;
  await fleet.clock.advance(windows * perMs - 1);
  expect(mostWithin(starts, perMs)).toBeLessThanOrEqual(limit);
  expect(starts.length / (windows * limit)).toBeGreaterThan(least);
  expect(copies / starts.length).toBeLessThanOrEqual(mostCopies);
});
