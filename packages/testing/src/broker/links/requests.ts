import type { Typed } from 'rhea';

import { amqp, entriesOf } from '../amqp/codec';
import type { Link, LinkChannel } from '../amqp/link';
import {
  APPLICATION_PROPERTIES,
  FIELD,
  PROPERTIES,
  sectionsOf,
  VALUE,
  valueIn,
} from '../amqp/sections';
import { BrokerError } from '../errors';

export interface Request {
  readonly properties: Map<string, Typed>;
  readonly body: Typed | undefined;
}

export interface Reply {
  readonly status: number;
  readonly body?: object;
}

const TAG = Buffer.alloc(1);

/** Replies on their way out. The SDK puts a request link and its reply link on one channel. */
class Outbox {
  link?: Link;
  readonly replies: Buffer[] = [];

  flush(): void {
    while (this.link?.canSend && this.replies.length > 0)
      this.link.send(TAG, this.replies.shift()!);
  }
}

const outboxes = new WeakMap<LinkChannel, Outbox>();

// The token service and management spell the same three properties differently.
const TOKEN_NAMES = ['status-code', 'status-description', 'error-condition'] as const;
const MANAGEMENT_NAMES = ['statusCode', 'statusDescription', 'errorCondition'] as const;

function answer(link: Link, request: Request, handle: (request: Request) => Reply): object {
  const { wrap_int } = amqp().types;
  const [code, description, condition] = link.address === '$cbs' ? TOKEN_NAMES : MANAGEMENT_NAMES;
  try {
    const { status, body } = handle(request);
    return { application_properties: { [code]: wrap_int(status), [description]: 'OK' }, body };
  } catch (error) {
    if (!(error instanceof BrokerError)) throw error;
    return {
      application_properties: {
        [code]: wrap_int(error.status),
        [description]: error.message,
        [condition]: error.condition,
      },
    };
  }
}

/** Serves either link of a request and reply pair. */
export function serveRequests(link: Link, handle: (request: Request) => Reply): void {
  const outbox = outboxes.get(link.channel) ?? new Outbox();
  outboxes.set(link.channel, outbox);
  if (link.request.role) outbox.link = link;
  link.onCredit = () => outbox.flush();
  // Some clients take a reply for a failure if it comes before their request is confirmed.
  link.afterMessage = () => outbox.flush();
  link.onMessage = (payload) => {
    const sections = sectionsOf(payload);
    const properties = entriesOf(valueIn(sections, APPLICATION_PROPERTIES));
    const reply = answer(link, { properties, body: valueIn(sections, VALUE) }, handle);
    const requestId: unknown = valueIn(sections, PROPERTIES)?.value[FIELD.messageId];
    outbox.replies.push(amqp().message.encode({ ...reply, correlation_id: requestId }));
  };
  link.accept();
}
