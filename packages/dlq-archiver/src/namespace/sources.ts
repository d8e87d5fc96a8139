import type { QueueConnection, ServiceBusConnection } from '@holdfast/connections';
import { expandSettings } from '@holdfast/connections';
import { checkOptions, is, OptionError } from '@holdfast/core';
import { parseSource } from '@holdfast/monitoring';
import {
  sourceRules,
  subscriptionAt,
  type Source,
  type SourceOptions,
} from '@holdfast/service-bus';

import type { Place } from '../dead-letter';
import { EntityDirectory, type EntityInfo } from './entities';

/** A Service Bus source, or a Storage Queue. */
export interface NamedSource extends SourceOptions {
  storageQueue?: string;
}

/** A queue, `topic/subscriptions/name`, a topic for all its subscriptions, or a source as a drain takes it. */
export type SourceName = string | NamedSource;

export interface FoundSource extends Source {
  system: Place['system'];
  options: NamedSource;
  /** The user named this very source, and not its topic or its namespace. */
  isNamed: boolean;
  /** For each of `entities`. Absent without Manage rights. */
  info?: EntityInfo[];
}

interface Lookup {
  connection: ServiceBusConnection | QueueConnection;
  signal?: AbortSignal;
}

export const isSourceName = is.either(
  is.text,
  is.rule('{ queueName } or the like', is.object.accepts),
);

export function namedSource(owner: string, name: SourceName): NamedSource {
  if (typeof name !== 'string') {
    checkOptions(`${owner}: source`, name, { ...sourceRules, storageQueue: is.text });
    return name;
  }
  const path = expandSettings(name).trim();
  return subscriptionAt(path) ?? { queueName: path };
}

function listed(owner: string, info: EntityInfo): FoundSource {
  const options = namedSource(owner, info.path);
  return { ...parseSource(owner, options), options, isNamed: false, info: [info] };
}

async function lookUp(
  owner: string,
  source: FoundSource,
  directory: EntityDirectory,
): Promise<FoundSource[]> {
  const found = await Promise.all(source.entities.map((path) => directory.at(path)));
  if (!found.every((entities) => entities !== undefined)) return [source];
  const info = found.flat();
  if (!source.options.queueName || info[0]?.path === source.name) return [{ ...source, info }];
  if (info.length > 0) return info.map((subscription) => listed(owner, subscription));
  throw new OptionError(`"${source.name}" is a topic with no subscriptions, so it holds nothing.`);
}

/** The sources that the names stand for. Without names, every queue and subscription. */
export async function findSources(
  owner: string,
  names: SourceName[] | undefined,
  { connection, signal }: Lookup,
): Promise<FoundSource[]> {
  let directory: EntityDirectory | undefined;
  const openDirectory = (): EntityDirectory =>
    (directory ??= new EntityDirectory(connection as ServiceBusConnection, signal));
  if (!names) {
    const all = await openDirectory().all();
    if (all) return all.map((info) => listed(owner, info));
    throw new OptionError(
      'This connection may not list the namespace, which needs a valid key with Manage rights or the role "Azure Service Bus Data Owner". Name the sources instead: then Listen is enough.',
    );
  }
  const found = await Promise.all(
    names.map(async (name) => {
      const options = namedSource(owner, name);
      const source = { ...parseSource(owner, { ...options, connection }), options, isNamed: true };
      return source.system === 'servicebus' ? lookUp(owner, source, openDirectory()) : [source];
    }),
  );
  // A source that is named as well as listed keeps the retry queue that its name gave it.
  const namedLast = found.flat().sort((one, other) => Number(one.isNamed) - Number(other.isNamed));
  return [...new Map(namedLast.map((source) => [source.name, source])).values()];
}

/** The broker's count, over a source's entities. */
export const countOf = (
  { info }: FoundSource,
  pick: (entity: EntityInfo) => number,
): number | undefined => info?.reduce((sum, entity) => sum + pick(entity), 0);

export const deadLettersIn = (source: FoundSource): number | undefined =>
  countOf(source, (entity) => entity.deadLettered + entity.transferDeadLettered);

export const deadLettersForwardedTo = ({ info }: FoundSource): string | undefined =>
  info?.find((entity) => entity.forwardDeadLettersTo)?.forwardDeadLettersTo;

export const forwardingText = (name: string, target: string): string =>
  `${name} forwards its dead letters to ${target}, where they are ordinary messages.`;
