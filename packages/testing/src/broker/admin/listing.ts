import { BrokerError, entityNotFound } from '../errors';
import type { Entity } from '../store/entity';
import type { Namespace } from '../store/namespace';
import { feed } from './atom';
import { describeEntity } from './descriptions';

const LARGEST_PAGE = 100;

/** What a path such as `$Resources/Queues` or `events/Subscriptions/` lists, if it is a listing's. */
export function entitiesListedAt(namespace: Namespace, path: string): Entity[] | undefined {
  const kind = /^\$Resources\/(queue|topic)s\/?$/i.exec(path)?.[1]?.toLowerCase();
  if (kind) return namespace.entities().filter((entity) => entity.kind === kind);
  const topicName = /^(.+)\/subscriptions\/?$/i.exec(path)?.[1];
  if (!topicName) return undefined;
  const topic = namespace.get(topicName).entity;
  if (topic.kind !== 'topic') throw entityNotFound(topicName);
  return [...topic.subscriptions];
}

/** The page that `$skip` and `$top` ask for, by name. A full page links to the next, which may be empty. */
export function pageOf(entities: Entity[], url: URL): string {
  const skip = Number(url.searchParams.get('$skip') ?? 0);
  const top = Math.min(Number(url.searchParams.get('$top') ?? LARGEST_PAGE), LARGEST_PAGE);
  if (!(Number.isInteger(skip) && skip >= 0 && Number.isInteger(top) && top > 0))
    throw new BrokerError('ArgumentError', '$skip and $top must be whole numbers, $top above 0.');
  const page = entities
    .toSorted((one, other) => (one.path.toLowerCase() < other.path.toLowerCase() ? -1 : 1))
    .slice(skip, skip + top);
  const next = new URL(url);
  next.searchParams.set('$skip', String(skip + top));
  const links = { self: url.href, ...(page.length === top && { next: next.href }) };
  return feed(
    links,
    page.map((entity) => describeEntity(entity, url.host)),
  );
}
