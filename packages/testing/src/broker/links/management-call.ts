import type { Typed } from 'rhea';

import { BrokerError } from '../errors';
import type { BrokerState } from '../state';
import type { Entity } from '../store/entity';
import { fromWire } from '../store/partitions';
import type { Queue } from '../store/queue';
import type { Session } from '../store/sessions';
import type { Reply } from './requests';

export type Operation = (call: ManagementCall) => Reply;

/** A management request: its entity, and its arguments by their AMQP names. */
export class ManagementCall {
  readonly entity: Entity;
  readonly queue: Queue;

  constructor(
    readonly state: BrokerState,
    readonly path: string,
    readonly fields: Map<string, Typed>,
    private readonly linkName: string | undefined,
  ) {
    ({ entity: this.entity, queue: this.queue } = state.namespace.get(path));
  }

  get sessionId(): string | undefined {
    return this.fields.get('session-id')?.value ?? undefined;
  }

  number(name: string): number {
    return Number(this.fields.get(name)?.value);
  }

  list(name: string): Typed[] {
    const items: unknown = this.fields.get(name)?.value;
    if (Array.isArray(items)) return items;
    throw new BrokerError('ArgumentError', `The request has no list named '${name}'.`);
  }

  sequenceNumber(name: string): number {
    return fromWire(this.fields.get(name)?.value);
  }

  sequenceNumbers(): number[] {
    return this.list('sequence-numbers').map(({ value }) => fromWire(value));
  }

  lockTokens(): string[] {
    return this.list('lock-tokens').map(({ value }) => {
      if (Buffer.isBuffer(value)) return value.toString('hex');
      throw new BrokerError('ArgumentError', 'A lock token must be a uuid.');
    });
  }

  /** The session that the request names, which the caller's receiver must hold. */
  heldSession(): Session {
    const { sessionId, queue } = this;
    if (queue.sessions && sessionId !== undefined)
      return queue.sessions.heldBy(this.linkName, sessionId);
    const fault = queue.sessions ? 'needs a session receiver' : 'has no sessions';
    throw new BrokerError('InvalidOperation', `'${queue.path}' ${fault}.`);
  }
}
