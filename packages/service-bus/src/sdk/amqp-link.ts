import { AsyncResource } from 'node:async_hooks';
import type { EventEmitter } from 'node:events';

import type { ServiceBusReceiver } from '@azure/service-bus';
import { HoldfastError } from '@holdfast/core';
import type { Message } from 'rhea';

import { decodeAny } from './decode';
import { batcherOf } from './receive';
import { requireShape, unsupportedSdk, type Shape } from './shapes';
import { bytesOfDecoded, type SdkMessage } from './wire-bytes';

/*
 * The SDK has two ways to receive. A batch is held back until it is whole, with a pause before the
 * next. A subscription cannot take its credit back. So a worker lets the SDK open a link, renew its
 * token and settle on it, but grants the credit itself and takes each message as it arrives.
 */

/** What it takes to settle a message or renew its lock. */
export interface Transfer {
  readonly bytes: Buffer;
  readonly delivery: { remote_settled: boolean };
  sdkMessage?: SdkMessage;
}

export interface LinkListener {
  /** `decoded` is apart, since keeping it until the message is settled slows garbage collection. */
  onTransfer(transfer: Transfer, decoded: Message): void;
  onDrained(): void;
  /** The link has gone, or cannot be used. */
  onEnded(error: Error): void;
}

interface Arrival {
  message: Message;
  delivery: Transfer['delivery'];
}

interface AmqpError {
  condition?: string;
  description?: string;
}

interface RheaReceiver extends EventEmitter {
  credit: number;
  drain: boolean;
  error?: AmqpError;
  session: EventEmitter & {
    error?: AmqpError;
    incoming: { window: number; next_transfer_id: number };
  };
  is_open(): boolean;
  add_credit(credit: number): void;
  drain_credit(): void;
}

interface Batcher {
  _batchingReceiverLite: {
    _receiveMessagesImpl(link: unknown, args: unknown, resolve: (none: []) => void): void;
    _createServiceBusMessage(arrival: Arrival): SdkMessage;
    /** Called when the connection has dropped. */
    terminate(error: AmqpError | Error): void;
  };
  link?: { _link: RheaReceiver };
  settleMessage(message: Transfer, how: 'complete', options: object): Promise<void>;
  close(): Promise<void>;
}

// rhea also takes the free slots for a limit on frames, of which a large message needs many.
const SPARE_SLOTS = 512;

const LINK: Shape = {
  credit: 'number',
  drain: 'boolean',
  is_open: 'function',
  add_credit: 'function',
  drain_credit: 'function',
  'session.incoming.window': 'number',
  'session.incoming.next_transfer_id': 'number',
};

/**
 * The codes that the SDK usually gives to refusals. As a link opens it may give those of its AMQP
 * library instead, and after that there is only the broker's condition.
 */
const CODES = new Map<string | undefined, string>(
  Object.entries({
    MessagingEntityNotFound: ['amqp:not-found', 'MessagingEntityNotFoundError'],
    UnauthorizedAccess: ['amqp:unauthorized-access', 'UnauthorizedError'],
    QuotaExceeded: ['amqp:resource-limit-exceeded', 'QuotaExceededError'],
    MessagingEntityDisabled: ['com.microsoft:entity-disabled', 'MessagingEntityDisabledError'],
    ServiceBusy: ['com.microsoft:server-busy', 'ServerBusyError'],
  }).flatMap(([code, names]) => names.map((name) => [name, code] as const)),
);

function normaliseCodes(error: unknown): void {
  const refusal = (error ?? {}) as { code?: string; errors?: unknown[] };
  if (CODES.has(refusal.code)) refusal.code = CODES.get(refusal.code);
  refusal.errors?.forEach(normaliseCodes);
}

function linkEnded(cause: (AmqpError & Partial<Error>) | undefined): Error {
  const { condition, description, message } = cause ?? {};
  const reason = description ?? message ?? 'No reason was given.';
  const error = new HoldfastError(`The link to the broker ended. ${reason}`);
  return Object.assign(error, { code: CODES.get(condition) ?? condition });
}

/** Without a connection, closing a receiver leaves its batcher on the client for good. */
async function closeBoth(receiver: ServiceBusReceiver, batcher?: Batcher): Promise<void> {
  await Promise.allSettled([receiver.close()]);
  await Promise.allSettled([batcher?.close()]);
}

/** The AMQP link under an SDK receiver. It is opened once, and not again after it has ended. */
export class AmqpLink {
  private readonly settling: object;

  private constructor(
    private readonly receiver: ServiceBusReceiver,
    private readonly batcher: Batcher,
    private readonly link: RheaReceiver,
  ) {
    this.settling = { retryOptions: (receiver as { _retryOptions?: object })._retryOptions };
  }

  static async open(receiver: ServiceBusReceiver, abortSignal: AbortSignal): Promise<AmqpLink> {
    // The SDK opens its link for a receive, with its own retries. This receive then asks for nothing.
    const opening = receiver.receiveMessages(1, { abortSignal });
    const batcher = batcherOf<Batcher>(receiver);
    if (batcher) batcher._batchingReceiverLite._receiveMessagesImpl = (_, __, end) => end([]);
    try {
      await opening;
      const link = batcher?.link?._link;
      requireShape('link', link, LINK);
      return new AmqpLink(receiver, batcher!, link!);
    } catch (error) {
      await closeBoth(receiver, batcher);
      normaliseCodes(error);
      throw error;
    }
  }

  listen(listener: LinkListener): void {
    const { link, batcher } = this;
    const onMessage = ({ message, delivery }: Arrival): void => {
      const bytes = bytesOfDecoded(message);
      if (bytes) listener.onTransfer({ bytes, delivery, sdkMessage: undefined }, message);
      else listener.onEnded(unsupportedSdk("a received message's encoded form"));
    };
    link.removeAllListeners('message');
    // Unbound, every handler would run in the async context of whoever opened the connection.
    link.on('message', AsyncResource.bind(onMessage));
    link.on('receiver_drained', () => {
      link.drain = false;
      listener.onDrained();
    });
    link.on('receiver_close', () => listener.onEnded(linkEnded(link.error)));
    link.session.on('session_close', () => listener.onEnded(linkEnded(link.session.error)));
    batcher._batchingReceiverLite.terminate = (error) => listener.onEnded(linkEnded(error));
    if (!link.is_open()) listener.onEnded(linkEnded(link.error));
  }

  /** How many messages the broker may still send. */
  get credit(): number {
    return this.link.credit;
  }

  /** Changes with each part of a message that arrives. */
  get framesReceived(): number {
    return this.link.session.incoming.next_transfer_id;
  }

  /**
   * rhea has 2,048 slots for a link's deliveries and frees them only from the oldest end. So one
   * unsettled message stops the link, silently, that many messages later.
   */
  hasSlotsFor(count: number): boolean {
    return this.link.is_open() && this.link.session.incoming.window - count >= SPARE_SLOTS;
  }

  addCredit(count: number): void {
    this.link.add_credit(count);
  }

  /** Asks the broker to send what it has, and to give up the rest of the credit. */
  drain(): void {
    this.link.drain_credit();
  }

  /** The message as the SDK's own methods take it. Most are completed without it. */
  sdkMessageOf(transfer: Transfer): SdkMessage {
    return (transfer.sdkMessage ??= this.batcher._batchingReceiverLite._createServiceBusMessage({
      message: decodeAny(transfer.bytes),
      delivery: transfer.delivery,
    }));
  }

  /** Gives nothing if the message can no longer be completed on this link. */
  complete(transfer: Transfer): Promise<void> | undefined {
    if (!this.link.is_open() || transfer.delivery.remote_settled) return undefined;
    return this.batcher.settleMessage(transfer, 'complete', this.settling);
  }

  /** Never rejects. */
  close(): Promise<void> {
    return closeBoth(this.receiver, this.batcher);
  }
}
