import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

import { post, read } from '../../client/api';
import { addressOf, go, type Screen } from '../../client/route';
import type { Selection } from '../../client/selection';
import { useCall } from '../../client/use-call';
import { useSubmit } from '../../client/use-submit';
import { Choice, Field } from '../../parts/field';
import { Failed } from '../../parts/states';
import { printableLines, timeText } from '../../parts/text';
import { KINDS, termsOf, withTerm, type Kind, type Search } from './search';

interface Props {
  screen: Screen;
  selection: Selection;
  causeLabel?: string;
}

const STATUSES = {
  archived: 'Unresolved',
  replayed: 'Replayed',
  discarded: 'Discarded',
  any: 'Any',
};

const useSearch = (id?: string): Search | undefined =>
  useCall<Search>(`search ${id}`, async (call) => (id ? read('search', { id }, call) : {})).data;

const idOf = async (search: Search): Promise<string | undefined> =>
  Object.keys(search).length > 0 ? (await post('searches', search)).id : undefined;

/** As a `datetime-local` field holds it. */
function localTime(time?: string): string {
  const date = new Date(time ?? NaN);
  return new Date(+date - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? '';
}

function Chip({ label, remove }: { label: string; remove(): Promise<void> | void }): VNode {
  const { submit } = useSubmit(async () => remove());
  return (
    <button class="chip" title={label} onClick={submit}>
      <span aria-hidden="true">✕ </span>
      <span class="unseen">Remove the filter </span>
      {printableLines(label)}
    </button>
  );
}

/** All that narrows the view, each with a way to drop it. */
export function Chips({ screen, selection, causeLabel }: Props): VNode | null {
  const { source, system, cause, since, until, search, id } = selection;
  const terms = termsOf(useSearch(search) ?? {});
  const change = (changes: Selection): void => go(screen, { ...selection, ...changes });
  if (![cause, since, until, search, id].some(Boolean)) return null;
  return (
    <div class="row chips">
      {cause && (
        <Chip label={causeLabel ?? `Cause ${cause}`} remove={() => change({ cause: undefined })} />
      )}
      {since && (
        <Chip label={`From ${timeText(since)}`} remove={() => change({ since: undefined })} />
      )}
      {until && (
        <Chip label={`Until ${timeText(until)}`} remove={() => change({ until: undefined })} />
      )}
      {terms.map(({ label, rest }) => (
        <Chip key={label} label={label} remove={async () => change({ search: await idOf(rest) })} />
      ))}
      <a href={addressOf(screen, { source, system })}>Clear all filters</a>
    </div>
  );
}

export function Filters(props: Props): VNode {
  const { screen, selection } = props;
  const [kind, setKind] = useState<Kind>('containing');
  const [path, setPath] = useState('');
  const [value, setValue] = useState('');
  const spanOf = ({ since, until }: Selection): Record<'since' | 'until', string> => ({
    since: localTime(since),
    until: localTime(until),
  });
  const [span, setSpan] = useState(spanOf(selection));
  useLayoutEffect(() => setSpan(spanOf(selection)), [selection.since, selection.until]);

  const { submit, failure } = useSubmit(async () => {
    let { search } = selection;
    if (value.trim() !== '') {
      const earlier = search ? await read('search', { id: search }) : {};
      search = await idOf(withTerm(earlier, kind, path.trim(), value.trim()));
    }
    setValue('');
    const [since, until] = [span.since, span.until].map(
      (time) => new Date(time).toJSON() ?? undefined,
    );
    go(screen, { ...selection, search, since, until });
  });
  const { errorText, ...kindsOfARetry } = KINDS;
  return (
    <>
      <form class="fields" role="search" onSubmit={submit}>
        <Choice<Kind>
          label="Search by"
          choices={(screen === 'retries' ? kindsOfARetry : KINDS) as typeof KINDS}
          value={kind}
          onValue={setKind}
        />
        {kind === 'where' && (
          <Field
            label="Field"
            placeholder="customer.id"
            required={value !== ''}
            value={path}
            onValue={setPath}
          />
        )}
        <Field label="Value" value={value} onValue={setValue} />
        <Field
          label="From"
          type="datetime-local"
          value={span.since}
          onValue={(since) => setSpan({ ...span, since })}
        />
        <Field
          label="Until"
          type="datetime-local"
          value={span.until}
          onValue={(until) => setSpan({ ...span, until })}
        />
        <button>Search</button>
      </form>
      {failure && <Failed failure={failure} />}
      <Chips {...props} />
    </>
  );
}

export const StatusLinks = ({ selection }: { selection: Selection }): VNode => (
  <nav class="switch" aria-label="Status">
    {Object.entries(STATUSES).map(([status, label]) => (
      <a
        key={status}
        href={addressOf('archive', { ...selection, status })}
        aria-current={status === (selection.status ?? 'archived') ? 'true' : undefined}
      >
        {label}
      </a>
    ))}
  </nav>
);
