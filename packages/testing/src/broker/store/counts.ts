import type { Place } from './namespace';

/** Where the messages of one entity are. Each message is in exactly one of these. */
export interface EntityCounts {
  /** Waiting for a receiver, or deferred. */
  active: number;
  scheduled: number;
  locked: number;
  deadLettered: number;
  transferDeadLettered: number;
}

export function countsOf({ entity, queue }: Place): EntityCounts {
  const whole = queue === entity.queue ? entity : undefined;
  return {
    active: queue.messages.size - queue.locked.size,
    scheduled: whole?.intake?.scheduled.size ?? 0,
    locked: queue.locked.size,
    deadLettered: whole?.deadLetters.messages.size ?? 0,
    transferDeadLettered: whole?.transferDeadLetters.messages.size ?? 0,
  };
}
