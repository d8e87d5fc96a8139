import { systemClock } from '@holdfast/core';

import { amqp } from '../amqp/codec';
import type { Link } from '../amqp/link';
import { BrokerError } from '../errors';
import type { BrokerState } from '../state';
import type { Consumer } from '../store/lane';
import type { Session, Sessions } from '../store/sessions';

export const SESSION_FILTER = 'com.microsoft:session-filter';

// The SDK gives up on an attach after a minute, and the broker's answer must come first.
const LONGEST_WAIT_MS = 55_000;
const TICKS_AT_1970 = 621_355_968_000_000_000n;

function ticksOf(time: number): Buffer {
  const ticks = Buffer.alloc(8);
  ticks.writeBigInt64BE(BigInt(Math.floor(time)) * 10_000n + TICKS_AT_1970);
  return ticks;
}

function hold(
  link: Link,
  sessions: Sessions,
  session: Session,
  consumer: Consumer,
  { lostSessions }: BrokerState,
): void {
  const { terminus, types } = amqp();
  link.onCredit = () => session.join(consumer);
  link.onEnd.push((how) => {
    session.leave(consumer);
    if (session.holder !== consumer) return;
    if (how === 'closed' || lostSessions === 'release') sessions.unlock(session, false);
    else session.isStranded = true;
  });
  const source = { address: link.source.address, filter: { [SESSION_FILTER]: session.id } };
  link.accept({
    source: terminus.source(source).described(),
    properties: { 'com.microsoft:locked-until-utc': types.wrap_long(ticksOf(session.lockedUntil)) },
  });
}

/** Locks the session that the link names, or holds the attach back until any session is free. */
export function serveSessionReceiver(
  link: Link,
  sessions: Sessions,
  consumer: Consumer,
  state: BrokerState,
): void {
  const id = link.source.filter?.[SESSION_FILTER];
  if (id != null)
    return hold(link, sessions, sessions.accept(String(id), consumer), consumer, state);

  const askedMs = Number(link.request.properties?.['com.microsoft:timeout']) || Infinity;
  const giveUp = (): void =>
    link.detach(new BrokerError('ServiceTimeout', `No session of '${link.address}' became free.`));
  // The client's patience runs in real time, whichever clock the broker follows.
  const timer = systemClock.setTimer(giveUp, Math.min(askedMs, LONGEST_WAIT_MS));
  link.onEnd.push(() => {
    timer.cancel();
    sessions.stopWaiting(consumer);
  });
  sessions.acceptNext(consumer, (session) => {
    timer.cancel();
    hold(link, sessions, session, consumer, state);
  });
}
