// Prints the tail of one contender under one seed, on a virtual clock.
import { hedge, type Clock, type Policy } from 'holdfast';

import { playTail } from './tail-model';

const guards: Record<string, (clock: Clock) => Policy | undefined> = {
  none: () => undefined,
  holdfast: (clock) => hedge({ clock }),
  unbudgeted: (clock) => hedge({ clock, delayMs: 50, budget: 1 }),
};

async function main(contender = '', load = '', seed = '1', size = '100000'): Promise<void> {
  const guard = guards[contender];
  if (!guard) throw new Error(`There is no contender "${contender}".`);
  const calls = Number(size);
  // It swings between usual and five times slower, so the percentile is behind again and again.
  const slowdownAt = (call: number): number => (load === 'slow' && call % 5_000 >= 1_000 ? 5 : 1);
  const tail = await playTail({ calls, seed: Number(seed), guard, slowdownAt });
  console.log(JSON.stringify(tail));
}

void main(...process.argv.slice(2));
