import type { HostJson } from '@holdfast/functions';
import type { RecoverySettings } from '@holdfast/recovery';

import type { Remark } from './finding';
import type { Entity, EntitySettings, Inspection } from './inspect';

/** All that the checks go by: what the broker showed, and what the app asks of it. */
export interface Setup extends Inspection {
  policy: RecoverySettings;
  sessions: boolean;
  cardinality?: 'one' | 'many';
  handlerMs?: number;
  host?: HostJson;
}

/** Gives its remarks, or as a string the reason why it could not be made. */
export type Check = (setup: Setup) => Remark[] | string;

export const NEEDS_MANAGE = 'the connection lacks Manage rights';

export const entitiesOf = ({ source, retryQueue }: Setup): Entity[] =>
  retryQueue ? [source, retryQueue] : [source];

export const isMissing = ({ listen, send }: Entity): boolean =>
  listen === 'no-entity' || send === 'no-entity';

/** A remark on one entity. `flags` are those of the Azure CLI's `update` that apply the fix. */
export type EntityRemark = Omit<Remark, 'subject' | 'command'> & { flags?: string };

function updateCommand({ name, topic }: Entity, flags: string): string {
  const group = topic ? 'topic subscription' : 'queue';
  const names = topic ? `--topic-name ${topic} --name ${name}` : `--name ${name}`;
  return `az servicebus ${group} update --resource-group GROUP --namespace-name NAMESPACE ${names} ${flags}`;
}

export function about(entity: Entity, { flags, ...remark }: EntityRemark): Remark {
  return {
    ...remark,
    subject: entity.path,
    ...(flags && { command: updateCommand(entity, flags) }),
  };
}

/** Makes a check of a rule on settings, which is applied to the source and to its retry queue. */
export function onSettings(
  rule: (settings: EntitySettings, setup: Setup, entity: Entity) => EntityRemark | undefined,
): Check {
  return (setup) => {
    if (isMissing(setup.source)) return 'the entity does not exist';
    const entities = entitiesOf(setup).filter((entity) => !isMissing(entity));
    const remarks = entities.flatMap((entity) => {
      const remark = entity.settings && rule(entity.settings, setup, entity);
      return remark ? [about(entity, remark)] : [];
    });
    return remarks.length > 0 || entities.every(({ settings }) => settings)
      ? remarks
      : NEEDS_MANAGE;
  };
}
