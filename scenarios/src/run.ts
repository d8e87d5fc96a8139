import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

import type { Figures, Play } from './scenario';

const PLAYER = path.join(__dirname, '..', 'dist', 'player.js');
// An app that spins without waiting stops virtual time, and its play would never end.
const REAL_LIMIT_MS = 900_000;

/** Plays in a child process. */
export async function run(play: Play): Promise<Figures> {
  // Unlike JSON, this serialization keeps Infinity.
  const child = fork(PLAYER, [JSON.stringify(play)], {
    serialization: 'advanced',
    timeout: REAL_LIMIT_MS,
  });
  let figures: Figures | undefined;
  child.once('message', (message) => (figures = message as Figures));
  const [code] = await once(child, 'close');
  if (figures) return figures;
  throw new Error(
    child.killed
      ? `The play did not end within ${REAL_LIMIT_MS / 1_000} s of real time.`
      : `The player exited with code ${code}.`,
  );
}
