import { createHash } from 'node:crypto';

import { seededRandom } from '../../test-support/src/seeded-random';

/** Each purpose has its own stream, so that the same orders arrive whatever the product draws. */
export function randomFor(purpose: string, seed: number): () => number {
  const hash = createHash('sha256').update(`${purpose} ${seed}`).digest();
  return seededRandom(1 + hash.readUIntBE(0, 3));
}
