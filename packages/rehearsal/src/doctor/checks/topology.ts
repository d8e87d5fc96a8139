// Whether the app can run at all.

import { inWords } from '../durations';
import type { CheckFinding } from '../finding';
import type { Entity } from '../inspect';
import {
  findingAbout,
  entitiesOf,
  isMissing,
  NEEDS_MANAGE,
  onSettings,
  type Check,
  type EntityFinding,
} from '../setup';

function missingRights(entity: Entity): CheckFinding[] {
  const lacks = (right: string, role: string, result: string): CheckFinding =>
    findingAbout(entity, {
      severity: 'error',
      problem: `The connection may not ${right.toLowerCase()} here, so ${result}.`,
      fix: `Use a valid key with the ${right} right, or give the identity the role "Azure Service Bus Data ${role}".`,
    });
  const findings: CheckFinding[] = [];
  if (entity.listen === 'denied') findings.push(lacks('Listen', 'Receiver', 'nothing is received'));
  if (entity.send === 'denied')
    findings.push(lacks('Send', 'Sender', 'a failed message cannot be rescheduled or parked'));
  return findings;
}

export const rights: Check = (setup) =>
  isMissing(setup.source) ? 'the entity does not exist' : entitiesOf(setup).flatMap(missingRights);

const forwardedDeadLetters = (where: string): EntityFinding => ({
  severity: 'warning',
  problem: `It forwards its dead letters ${where}, so holdfast cannot count, archive or replay them.`,
  fix: 'Stop forwarding them, or make sure that something reads them there.',
});

const usable = onSettings(({ status, forwardTo, forwardDeadLettersTo, deleteWhenIdleMs }) => {
  if (status !== 'Active') {
    const problem = `Its status is ${status}, so messages or their retry copies are refused.`;
    return { severity: 'error', problem, fix: 'Enable it.', flags: '--status Active' };
  }
  if (forwardTo) {
    return {
      severity: 'error',
      problem: `It forwards every message to ${forwardTo}, so nothing can be received from it.`,
      fix: 'Receive from the queue that it forwards to.',
    };
  }
  if (deleteWhenIdleMs !== Infinity) {
    return {
      severity: 'warning',
      problem: `It is deleted, with its messages and dead letters, after ${inWords(deleteWhenIdleMs)} without use.`,
      fix: 'Turn auto-delete off.',
      flags: '--auto-delete-on-idle P10675199DT2H48M5.4775807S',
    };
  }
  return forwardDeadLettersTo ? forwardedDeadLetters(`to ${forwardDeadLettersTo}`) : undefined;
});

export const entity: Check = (setup) => {
  const forwarding = entitiesOf(setup).filter(({ forwardsDeadLetters }) => forwardsDeadLetters);
  if (forwarding.length > 0)
    return forwarding.map((one) =>
      findingAbout(one, forwardedDeadLetters('to another entity (Manage rights would show which)')),
    );
  if (!isMissing(setup.source)) return usable(setup);
  const fix = 'Check the name and the connection, or create it.';
  return [findingAbout(setup.source, { severity: 'error', problem: 'It does not exist.', fix })];
};

export const retryQueue: Check = ({ source, retryQueue, sessions }) => {
  if (retryQueue && isMissing(retryQueue)) {
    const problem = 'The retry queue does not exist, so a failed message has nowhere to wait.';
    return [
      findingAbout(retryQueue, { severity: 'error', problem, fix: 'Create it, without sessions.' }),
    ];
  }
  if (retryQueue || !source.topic || sessions) return [];
  return [
    findingAbout(source, {
      severity: 'error',
      problem:
        'It has no retry queue, and a copy sent to the topic would reach every subscription.',
      fix: `Create a queue for its retries, such as ${source.topic}-${source.name}-retry, and name it as retryQueue (--retry-queue).`,
    }),
  ];
};

export const tier: Check = ({ tier, source, sessions }) => {
  if (tier === undefined) return NEEDS_MANAGE;
  const asked = [source.topic && 'topics', sessions && 'sessions'].filter(Boolean);
  if (tier !== 'Basic' || asked.length === 0) return [];
  return [
    {
      severity: 'error',
      subject: 'namespace',
      problem: `The Basic tier has no ${asked.join(' and no ')}.`,
      fix: 'Move to the Standard tier.',
      command:
        'az servicebus namespace update --resource-group GROUP --name NAMESPACE --sku Standard',
    },
  ];
};

export const sessions: Check = onSettings(({ requiresSession }, setup, entity) => {
  const isWanted = setup.sessions && entity === setup.source;
  if (requiresSession === isWanted) return undefined;
  if (isWanted) {
    return {
      severity: 'error',
      problem: 'The app asks for sessions, but the entity has none.',
      fix: 'Drop sessions: true, or create the entity anew with sessions.',
    };
  }
  return {
    severity: 'error',
    problem: 'It requires sessions, so an ordinary receiver is refused.',
    fix:
      entity === setup.source
        ? 'Set sessions: true (--sessions).'
        : 'Create the retry queue anew without sessions.',
  };
});
