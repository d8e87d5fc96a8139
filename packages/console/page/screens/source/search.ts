import type { Search } from '../../../src/api/selection';

export type { Search };

export const KINDS = {
  containing: 'Body contains',
  where: 'Field equals',
  messageId: 'Message id',
  correlationId: 'Correlation id',
  errorText: 'Error contains',
};

export type Kind = keyof typeof KINDS;

export function withTerm(search: Search, kind: Kind, path: string, value: string): Search {
  return kind === 'where'
    ? { ...search, where: { ...search.where, [path]: value } }
    : { ...search, [kind]: value };
}

/** Each term in words, with the search that is left without it. */
export function termsOf(search: Search): { label: string; rest: Search }[] {
  const { where = {}, ...texts } = search;
  const fields = Object.entries(where).map(([path, value], _index, all) => {
    const others = all.filter(([other]) => other !== path);
    return {
      label: `${path} = ${value}`,
      rest: others.length > 0 ? { ...texts, where: Object.fromEntries(others) } : texts,
    };
  });
  const plain = Object.entries(texts).map(([kind, value]) => {
    const { [kind as Kind]: _removed, ...rest } = search;
    return { label: `${KINDS[kind as Kind]} ${value}`, rest };
  });
  return [...fields, ...plain];
}
