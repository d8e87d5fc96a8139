import type { ComponentChildren, VNode } from 'preact';

import type { Output } from '../../client/api';
import { Card, Code, Facts } from '../../parts/layout';
import { Notice } from '../../parts/states';
import { counted, printableLines } from '../../parts/text';
import { Moment } from '../../parts/time';

type Shown = Output<'record'>;

const KINDS = { json: 'JSON', text: 'Text', binary: 'Binary, shown in base64', empty: 'Empty' };

export function ErrorCard({
  reason,
  errorType,
  attempts,
  description,
}: Pick<Shown, 'reason' | 'errorType' | 'attempts' | 'description'>): VNode {
  return (
    <Card title="Why it failed">
      <Facts
        facts={[
          ['Reason', reason],
          ['Error type', errorType],
          ['Attempts', attempts],
        ]}
      />
      {description && <Code label="The error">{description}</Code>}
    </Card>
  );
}

export function BodyCard({ message: { body, bodyBytes } }: Pick<Shown, 'message'>): VNode {
  return (
    <Card title="Body" aside={`${KINDS[body.kind]}, ${counted(bodyBytes, 'byte')}`}>
      {body.problem && <Notice tone="warn">{printableLines(body.problem)}</Notice>}
      {body.truncated && (
        <Notice>
          Only its start is shown. "holdfast dlq show --body" gives all of an archived body.
        </Notice>
      )}
      {body.kind !== 'empty' && <Code label="The body">{body.text}</Code>}
    </Card>
  );
}

export function PropertyCards({ message: { fields, properties } }: Pick<Shown, 'message'>): VNode {
  return (
    <>
      <Card title="Application properties">
        {properties.length > 0 ? <Facts facts={properties} /> : <p class="muted">It has none.</p>}
      </Card>
      <Card title="Message fields">
        <Facts facts={fields} />
      </Card>
    </>
  );
}

export type Happening = [time: string | undefined, what: ComponentChildren];

/** In order of time. What has no time did not happen. */
export function HistoryCard({ happenings }: { happenings: Happening[] }): VNode {
  const dated = happenings.flatMap(([time, what]) => (time ? [{ time, what }] : []));
  return (
    <Card title="History">
      <ol class="history">
        {dated
          .sort((one, other) => one.time.localeCompare(other.time))
          .map(({ time, what }, index) => (
            <li key={index}>
              <div>{typeof what === 'string' ? printableLines(what) : what}</div>
              <Moment time={time} />
            </li>
          ))}
      </ol>
    </Card>
  );
}
