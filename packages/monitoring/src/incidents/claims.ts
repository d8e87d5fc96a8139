import {
  describeError,
  log,
  type AlertClaims,
  type Clock,
  type LoggerOption,
} from '@holdfast/core';
import { timeout } from '@holdfast/policies';

/** Claims that only this process knows of. */
export function memoryClaims(clock: Clock): AlertClaims {
  const incidents = new Map<string, { since: Date; announcedAt: number; raisedAt: number }>();
  return {
    async raise(key, remindAfterMs) {
      const now = clock.monotonic();
      const incident = incidents.get(key);
      if (!incident) {
        const since = new Date(clock.now());
        incidents.set(key, { since, announcedAt: now, raisedAt: now });
        return { status: 'firing', since };
      }
      incident.raisedAt = now;
      if (now - incident.announcedAt < remindAfterMs) return undefined;
      incident.announcedAt = now;
      return { status: 'reminder', since: incident.since };
    },
    async resolve(key, quietMs) {
      const incident = incidents.get(key);
      if (!incident || clock.monotonic() - incident.raisedAt < quietMs) return undefined;
      incidents.delete(key);
      return { since: incident.since };
    },
  };
}

/** This process's own claims. They outlive a reporter, since a timer function makes one for each run. */
export interface OwnClaims {
  claims: AlertClaims;
  /** The incidents that it announced while the fleet's claims could not be reached. */
  unknownToFleet: Set<string>;
}

const TABLE_TIMEOUT_MS = 10_000;

/** The fleet's claims, or this process's own while those cannot be reached: a duplicate alert is better than none. */
export function claimsWithFallback(
  shared: AlertClaims,
  { claims: own, unknownToFleet }: OwnClaims,
  logger: LoggerOption | undefined,
  clock: Clock | undefined,
): AlertClaims {
  const timeLimit = timeout({ ms: TABLE_TIMEOUT_MS, clock });
  let isDown = false;

  async function askFleet<Claim>(ask: () => Promise<Claim>): Promise<Claim | 'unreachable'> {
    try {
      const claim = await timeLimit.execute(ask);
      isDown = false;
      return claim;
    } catch (error) {
      const message =
        'The alert claims store cannot be reached, so instances may send duplicate alerts';
      if (!isDown) log(logger, 'warn', { error: describeError(error) }, message);
      isDown = true;
      return 'unreachable';
    }
  }

  // Both are always asked, so that `own` knows the incident if the table fails in the middle of it.
  return {
    async raise(key, remindAfterMs) {
      const ownClaim = await own.raise(key, remindAfterMs);
      const claim = await askFleet(() => shared.raise(key, remindAfterMs));
      if (claim !== 'unreachable') return unknownToFleet.delete(key) ? undefined : claim;
      if (ownClaim?.status === 'firing') unknownToFleet.add(key);
      return ownClaim;
    },
    async resolve(key, quietMs) {
      const ownClaim = await own.resolve(key, quietMs);
      if (ownClaim && unknownToFleet.delete(key)) return ownClaim;
      const claim = await askFleet(() => shared.resolve(key, quietMs));
      return claim === 'unreachable' ? ownClaim : claim;
    },
  };
}
