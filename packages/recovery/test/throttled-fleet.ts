import { classify } from '@holdfast/classification';
import { sleep } from '@holdfast/core';
import { Decider, failureOf, isTryLater, recoverySettings, type History } from '@holdfast/recovery';
import { seededRandom, TokenBucket, VirtualClock } from '@holdfast/rehearsal';

/** Says whether an API accepts a call. */
export type Limit = (now: number, random: () => number) => boolean;

export function bucket(perSecond: number): Limit {
  const tokens = new TokenBucket(perSecond);
  return (now) => tokens.tryTake(now);
}

export function fixedWindow(calls: number, windowMs: number): Limit {
  let current = { index: 0, calls: 0 };
  return (now) => {
    const index = Math.floor(now / windowMs);
    if (index !== current.index) current = { index, calls: 0 };
    return ++current.calls <= calls;
  };
}

export const atRandom =
  (share: number): Limit =>
  (_, random) =>
    random() >= share;

export interface Fleet {
  limit(): Limit;
  messages: number;
  /** Default: all are queued at the start. */
  arrivalsPerSecond?: number;
  instances?: number;
  concurrency?: number;
  retryAfterSeconds?: number;
  seed?: number;
}

interface Message {
  messageId: string;
  history: History;
  clockSkewMs: number;
  arrivedAt: number;
}

/** Works through the messages with the product's decisions, and gives the good ones' waits in seconds. */
export async function play(fleet: Fleet, { isPaced = true } = {}) {
  const { messages, arrivalsPerSecond = Infinity, instances = 2, concurrency = 16 } = fleet;
  const clock = new VirtualClock();
  const random = seededRandom(fleet.seed ?? 1);
  const accepts = fleet.limit();
  const headers = { 'retry-after': String(fleet.retryAfterSeconds ?? '') };
  const ready: Message[] = [];
  const idle: ((message: Message) => void)[] = [];
  const waits: number[] = [];
  let throttled = 0;
  let deadLetters = 0;

  function enqueue(message: Message): void {
    const [handler] = idle.splice(Math.floor(random() * idle.length), 1);
    if (handler) handler(message);
    else ready.push(message);
  }

  async function handle(message: Message, decider: Decider): Promise<void> {
    if (isPaced && decider.pacer.isPacing) await decider.pacer.turn();
    const isAccepted = accepts(clock.monotonic(), random);
    await sleep(75 + 50 * random(), undefined, clock);
    if (isAccepted) {
      decider.succeeded(message);
      waits.push((clock.monotonic() - message.arrivedAt) / 1_000);
      return;
    }
    throttled++;
    const { action } = decider.failed(message, failureOf({ status: 429, headers }, classify));
    if (!isTryLater(action)) deadLetters++;
    else clock.setTimer(() => enqueue({ ...message, history: action.next }), action.delayMs);
  }

  async function keepHandling(decider: Decider): Promise<never> {
    for (;;) await handle(ready.shift() ?? (await new Promise((take) => idle.push(take))), decider);
  }

  for (let instance = 0; instance < instances; instance++) {
    const decider = new Decider(recoverySettings('test'), { clock, random });
    for (let slot = 0; slot < concurrency; slot++) void keepHandling(decider);
  }
  for (let index = 0; index < messages; index++) {
    const arrivedAt = (index * 1_000) / arrivalsPerSecond;
    const message = { messageId: `${index}`, history: { attempt: 1 }, clockSkewMs: 0, arrivedAt };
    clock.setTimer(() => enqueue(message), arrivedAt);
  }
  while (waits.length + deadLetters < messages) await clock.advance(60_000);

  waits.sort((a, b) => a - b);
  return {
    medianWait: waits[Math.floor(waits.length / 2)]!,
    throttledEach: throttled / messages,
    deadLetters,
  };
}
