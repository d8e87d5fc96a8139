import type { Link } from '../amqp/link';
import { encodeMessage } from '../amqp/outgoing';
import { BrokerError, refusalOf } from '../errors';
import type { BrokerState } from '../state';
import type { Consumer } from '../store/lane';
import type { Message } from '../store/message';
import type { Place } from '../store/namespace';
import type { Queue } from '../store/queue';
import { applySettlement, settlementOf } from './outcome';
import { serveSessionReceiver, SESSION_FILTER } from './session-receiver';

const SETTLED_ON_SEND = 1;
const NO_LOCK_TAG = Buffer.alloc(16);

/** A delivery tag is the lock token in the byte order of a .NET Guid. */
function tagOf(lockToken: string): Buffer {
  const tag = Buffer.from(lockToken, 'hex');
  tag.writeUInt32LE(tag.readUInt32BE(0), 0);
  tag.writeUInt16LE(tag.readUInt16BE(4), 4);
  tag.writeUInt16LE(tag.readUInt16BE(6), 6);
  return tag;
}

class LinkConsumer implements Consumer {
  readonly name: string;
  readonly locks: boolean;

  constructor(
    private readonly link: Link,
    private readonly queue: Queue,
    private readonly state: BrokerState,
  ) {
    this.name = link.request.name;
    this.locks = link.request.snd_settle_mode !== SETTLED_ON_SEND;
  }

  takesOne(): boolean {
    if (!this.link.canSend) return false;
    const refusal = refusalOf(() => this.state.faults.throwIfRefused('receive', this.queue.path));
    if (refusal) this.evict(refusal);
    return !refusal;
  }

  deliver(message: Message): void {
    const { link, queue, state } = this;
    const token = message.lock?.token;
    const payload = encodeMessage(message, message.lock?.until);
    state.stats.deliveries++;
    if (token === undefined) return link.send(NO_LOCK_TAG, payload);
    link.send(tagOf(token), payload, (outcome) =>
      refusalOf(() => applySettlement(queue, token, settlementOf(outcome), state)),
    );
  }

  evict(error: BrokerError): void {
    this.link.detach(error);
  }
}

function faultOf({ entity, queue }: Place, wantsSession: boolean): string | undefined {
  if (entity.kind === 'topic') return 'it is a topic. Receive from one of its subscriptions';
  if (entity.forwardsFrom(queue)) return 'it has auto-forwarding enabled';
  if (queue.sessions && !wantsSession) return 'it requires sessions. Accept a session instead';
  if (!queue.sessions && wantsSession) return 'it has no sessions. Create a plain receiver instead';
  return undefined;
}

/** Serves a link on which the client receives. Message locks outlive the link. */
export function serveReceiver(link: Link, place: Place, state: BrokerState): void {
  const { queue } = place;
  const fault = faultOf(place, SESSION_FILTER in (link.source.filter ?? {}));
  if (fault)
    throw new BrokerError('InvalidOperation', `Cannot receive from '${queue.path}': ${fault}.`);
  state.faults.throwIfRefused('receive', queue.path);

  const consumer = new LinkConsumer(link, queue, state);
  if (queue.sessions) return serveSessionReceiver(link, queue.sessions, consumer, state);
  link.onCredit = () => queue.lane.join(consumer);
  link.onEnd.push(() => queue.lane.leave(consumer));
  link.accept();
}
