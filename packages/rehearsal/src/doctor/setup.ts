import type { HostJson } from '@holdfast/functions';
import type { RecoverySettings } from '@holdfast/recovery';

import type { CheckFinding } from './finding';
import type { Entity, EntitySettings, Inspection } from './inspect';

/** The input of every check: the broker's settings and the app's options. */
export interface Setup extends Inspection {
  policy: RecoverySettings;
  sessions: boolean;
  cardinality?: 'one' | 'many';
  handlerMs?: number;
  host?: HostJson;
  alwaysOn?: boolean;
}

/** Gives its findings, or a string that says why the check could not run. */
export type Check = (setup: Setup) => CheckFinding[] | string;

export const NEEDS_MANAGE = 'the connection lacks Manage rights';

export const NO_HOST = 'there is no host.json';

export const entitiesOf = ({ source, retryQueue }: Setup): Entity[] =>
  retryQueue ? [source, retryQueue] : [source];

export const isMissing = ({ listen, send }: Entity): boolean =>
  listen === 'no-entity' || send === 'no-entity';

/** A finding about one entity. `flags` are those of the Azure CLI's `update` that apply the fix. */
export type EntityFinding = Omit<CheckFinding, 'subject' | 'command'> & { flags?: string };

function updateCommand({ name, topic }: Entity, flags: string): string {
  const group = topic ? 'topic subscription' : 'queue';
  const names = topic ? `--topic-name ${topic} --name ${name}` : `--name ${name}`;
  return `az servicebus ${group} update --resource-group GROUP --namespace-name NAMESPACE ${names} ${flags}`;
}

export function findingAbout(entity: Entity, { flags, ...finding }: EntityFinding): CheckFinding {
  return {
    ...finding,
    subject: entity.path,
    ...(flags && { command: updateCommand(entity, flags) }),
  };
}

/** A check that applies `rule` to the settings of the source and of its retry queue. */
export function onSettings(
  rule: (settings: EntitySettings, setup: Setup, entity: Entity) => EntityFinding | undefined,
): Check {
  return (setup) => {
    if (isMissing(setup.source)) return 'the entity does not exist';
    const entities = entitiesOf(setup).filter((entity) => !isMissing(entity));
    const findings = entities.flatMap((entity) => {
      const finding = entity.settings && rule(entity.settings, setup, entity);
      return finding ? [findingAbout(entity, finding)] : [];
    });
    return findings.length > 0 || entities.every(({ settings }) => settings)
      ? findings
      : NEEDS_MANAGE;
  };
}
