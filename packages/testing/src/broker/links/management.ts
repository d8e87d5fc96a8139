import type { Typed } from 'rhea';

import type { AccessRight } from '../access';
import { entriesOf } from '../amqp/codec';
import { BrokerError } from '../errors';
import type { Client } from './client';
import type { Operation } from './management-call';
import { ManagementCall } from './management-call';
import * as messages from './message-operations';
import type { Reply, Request } from './requests';
import * as sessions from './session-operations';

const OPERATIONS = new Map<unknown, [AccessRight, Operation]>([
  ['com.microsoft:schedule-message', ['Send', messages.schedule]],
  ['com.microsoft:cancel-scheduled-message', ['Send', messages.cancelScheduled]],
  ['com.microsoft:peek-message', ['Listen', messages.peek]],
  ['com.microsoft:renew-lock', ['Listen', messages.renewLocks]],
  ['com.microsoft:receive-by-sequence-number', ['Listen', messages.receiveDeferred]],
  ['com.microsoft:update-disposition', ['Listen', messages.updateDisposition]],
  ['com.microsoft:renew-session-lock', ['Listen', sessions.renewLock]],
  ['com.microsoft:get-session-state', ['Listen', sessions.getState]],
  ['com.microsoft:set-session-state', ['Listen', sessions.setState]],
]);

/** Answers a request to `<path>/$management`. */
export function manage({ properties, body }: Request, path: string, client: Client): Reply {
  const name: unknown = properties.get('operation')?.value;
  const known = OPERATIONS.get(name);
  if (!known) throw new BrokerError('NotImplemented', `The local broker cannot do '${name}'.`);

  const [right, operation] = known;
  client.claims.demand(right, `${path}/$management`);
  const linkName: Typed | undefined = properties.get('associated-link-name');
  return operation(new ManagementCall(client, path, entriesOf(body), linkName?.value));
}
