import { truncate } from '@holdfast/core';

import { BrokerError } from '../errors';
import type { BrokerTier, EntityKind, Settings } from '../options';

const ENTITY_NAME = /^[a-z\d]([\w./-]{0,258}[a-z\d])?$/i;
const SUBSCRIPTION_NAME = /^[a-z\d]([\w.-]{0,48}[a-z\d])?$/i;

function faultOf(
  kind: EntityKind,
  name: string,
  settings: Settings,
  tier: BrokerTier,
): string | undefined {
  const ends = 'and begins and ends with a letter or digit';
  if (kind === 'subscription' && !SUBSCRIPTION_NAME.test(name))
    return `a name has up to 50 letters, digits, periods, hyphens and underscores, ${ends}`;
  if (!ENTITY_NAME.test(name))
    return `a name has up to 260 letters, digits, periods, hyphens, underscores and slashes, ${ends}`;
  if (settings.requiresSession && settings.forwardTo)
    return 'an entity that requires sessions cannot forward';
  if (tier !== 'Basic') return undefined;

  const { requiresSession, duplicateDetectionWindowMs, forwardTo, forwardDeadLettersTo } = settings;
  const forwards = forwardTo ?? forwardDeadLettersTo;
  if (kind === 'topic' || requiresSession || duplicateDetectionWindowMs > 0 || forwards)
    return 'the Basic tier has no topics, sessions, duplicate detection or forwarding';
  return undefined;
}

/** Refuses an entity that Azure would not create. */
export function checkDefinition(
  kind: EntityKind,
  name: string,
  settings: Settings,
  tier: BrokerTier,
): void {
  const fault = faultOf(kind, name, settings, tier);
  if (fault === undefined) return;
  const shown = JSON.stringify(truncate(name, 80));
  throw new BrokerError('ArgumentError', `The ${kind} ${shown} cannot be created: ${fault}.`);
}
