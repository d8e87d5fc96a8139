// The child process of one play. Virtual time belongs to a whole process.
import { startVirtualTime } from 'holdfast/testing';

import { play } from './play';
import { randomFor } from './random';
import type { Play } from './scenario';

const request = JSON.parse(String(process.argv[2])) as Play;

// Storage Queues round times to seconds, so a play repeats only if it starts on one.
const time = startVirtualTime({ startAt: Math.floor(Date.now() / 1_000) * 1_000 });
void time.advance(Infinity);
Math.random = randomFor('product', request.seed);
process.once('disconnect', () => process.exit());

void play(request).then((figures) => process.send?.(figures, () => process.exit()));
