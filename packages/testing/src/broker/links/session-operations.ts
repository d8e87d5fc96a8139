import { amqp } from '../amqp/codec';
import { BrokerError } from '../errors';
import type { ManagementCall } from './management-call';
import type { Reply } from './requests';

export function renewLock(call: ManagementCall): Reply {
  const { queue, state } = call;
  state.faults.throwIfRefused('renew', queue.path);
  const session = call.heldSession();
  const lockedUntil = queue.sessions!.renew(session);
  state.stats.renewals++;
  return { status: 200, body: { expiration: amqp().types.wrap_timestamp(lockedUntil) } };
}

export function getState(call: ManagementCall): Reply {
  return { status: 200, body: { 'session-state': call.heldSession().state } };
}

export function setState(call: ManagementCall): Reply {
  const session = call.heldSession();
  const state: Buffer | null = call.fields.get('session-state')?.value ?? null;
  const { maxMessageBytes } = (call.entity.topic ?? call.entity).settings;
  if (state && state.length > maxMessageBytes) {
    throw new BrokerError(
      'MessageSizeExceeded',
      `The session state has ${state.length} bytes, and the limit of '${call.path}' is ${maxMessageBytes}.`,
    );
  }
  session.state = state;
  return { status: 200 };
}
