import type { ServiceBusReceiver } from '@azure/service-bus';
import { describeError, log, withMessage, type Clock, type LoggerOption } from '@holdfast/core';

import { peekPages, type Peeker } from './peek';

const SKIP_FOR_MS = 300_000;

/** An open dead-letter queue. */
export interface DeadLetterReceiver extends Peeker {
  path: string;
  receiver: ServiceBusReceiver;
  /** Runs a receive. A transfer dead-letter queue that cannot be read gives no messages. */
  read<Message>(receive: () => Promise<Message[]>): Promise<Message[]>;
}

/**
 * Opens an entity's dead-letter queue, and the transfer dead-letter queue for what it could not
 * forward. A tier or a key may lack the second, so if it alone fails, it is skipped with a warning.
 */
export class DeadLetterQueues {
  /** When each transfer dead-letter queue that is being skipped last failed. */
  private readonly failedAt = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly logger: LoggerOption | undefined,
  ) {}

  open(entity: string, receiverFor: (path: string) => ServiceBusReceiver): DeadLetterReceiver[] {
    function open(path: string, read: DeadLetterReceiver['read']): DeadLetterReceiver {
      const receiver = receiverFor(path);
      const peekMessages: Peeker['peekMessages'] = (...query) =>
        read(() => receiver.peekMessages(...query));
      return { path, receiver, read, peekMessages };
    }
    const main = open(`${entity}/$DeadLetterQueue`, (receive) => receive());
    const path = `${entity}/$Transfer/$DeadLetterQueue`;
    return [main, open(path, (receive) => this.readOrSkip(path, receive, main))];
  }

  private async readOrSkip<Message>(
    path: string,
    receive: () => Promise<Message[]>,
    main: Peeker,
  ): Promise<Message[]> {
    const { clock, failedAt } = this;
    if (clock.monotonic() - (failedAt.get(path) ?? -Infinity) < SKIP_FOR_MS) return [];
    try {
      return await receive();
    } catch {
      // If this fails too, the fault is the broker's or the entity's, and the caller must see it.
      await peekPages(main, { limit: 1 }).next();
    }
    try {
      // The first failure may have been a dropped connection that is now back.
      return await receive();
    } catch (error) {
      const fields = { entity: path, error: describeError(withMessage(error)) };
      const line = `The transfer dead-letter queue ${path} cannot be read, and is skipped`;
      if (!failedAt.has(path)) log(this.logger, 'warn', fields, line);
      failedAt.set(path, clock.monotonic());
      return [];
    }
  }
}
