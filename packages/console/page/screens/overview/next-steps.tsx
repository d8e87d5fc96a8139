import type { ComponentChildren, VNode } from 'preact';

import { Act } from '../../actions/act';
import { addressOf } from '../../client/route';
import { sourceOf } from '../../client/selection';
import { useSession } from '../../client/session';
import { causeText } from '../../parts/cause';
import { Card, type Tone } from '../../parts/layout';
import { figure, printableLines } from '../../parts/text';
import { Ago } from '../../parts/time';
import { amountText, sumOf, type Circuit, type Entity, type Group, type Status } from './status';

interface StepProps {
  tone: Tone;
  title: ComponentChildren;
  detail: ComponentChildren;
  children?: ComponentChildren;
}

const MAX_CAUSES = 3;
const MAX_NAMES = 3;

const Step = ({ tone, title, detail, children }: StepProps): VNode => (
  <li class={tone}>
    <div>
      <strong>{title}</strong>
      <p class="muted">{detail}</p>
    </div>
    <div class="row">{children}</div>
  </li>
);

function namesOf(entities: Entity[]): string {
  const names = entities.slice(0, MAX_NAMES).map(({ source }) => source);
  if (entities.length > MAX_NAMES) names.push(`${entities.length - MAX_NAMES} more`);
  return printableLines(new Intl.ListFormat('en-GB').format(names));
}

function CircuitStep({ circuit: { name, state, since, cause } }: { circuit: Circuit }): VNode {
  const when = since && <Ago time={since} />;
  return state === 'isolated' ? (
    <Step
      tone="warn"
      title={`Reset the circuit “${printableLines(name)}” when its dependency is ready`}
      detail={<>It was isolated {when}. Until it is reset below, messages that need it wait.</>}
    />
  ) : (
    <Step
      tone="bad"
      title={`Get “${printableLines(name)}” working again`}
      detail={
        <>
          It began to fail {when}. Messages that need it wait, and go on by themselves once it
          answers.
          {cause && (
            <>
              <br />
              {printableLines(cause)}
            </>
          )}
        </>
      }
    />
  );
}

function QueueStep({ holding }: { holding: Entity[] }): VNode {
  const [{ source, kind }] = holding as [Entity];
  return (
    <Step
      tone="warn"
      title={`Archive ${amountText(sumOf(holding, 'dead'), 'dead letter')} of ${namesOf(holding)}`}
      detail={'They are still in the dead-letter queue, and can be replayed only from the archive.'}
    >
      <a class="button" href={addressOf('queue', sourceOf(source, kind))}>
        Look<span class="unseen"> at the dead letters of {source}</span>
      </a>
      <Act action="archive" selection={{}} isPrimary>
        Archive
      </Act>
    </Step>
  );
}

/** A replay alone cannot help these, so the step is to look at them. */
const NEEDS_A_PERSON = new Map([
  ['OutcomeUnknown', (what: string) => `Check whether ${what} took effect`],
  ['UnreadableBody', (what: string) => `Fix or discard ${what} that cannot be read`],
]);

function CauseStep({
  entity,
  group,
  isPrimary,
}: {
  entity: Entity;
  group: Group;
  isPrimary: boolean;
}): VNode {
  const { source, kind, archived } = entity;
  const selection = { ...sourceOf(source, kind), cause: group.id };
  const amount = amountText(
    { count: group.count, isPartial: archived?.isPartial ?? false },
    'message',
  );
  const what = `${amount} of ${printableLines(source)}`;
  const about = `${figure(group.count)} of ${source}`;
  const advice = NEEDS_A_PERSON.get(group.reason)?.(what);
  return (
    <Step
      tone="warn"
      title={advice ?? `Replay ${what}, once the cause is fixed`}
      detail={causeText(group)}
    >
      <a class="button" href={addressOf('archive', selection)}>
        Look<span class="unseen"> at {about}</span>
      </a>
      {!advice && (
        <Act action="replay" selection={selection} about={about} isPrimary={isPrimary}>
          Replay
        </Act>
      )}
    </Step>
  );
}

function causeSteps(entities: Entity[], isFirst: boolean): VNode[] {
  return entities
    .flatMap((entity) => entity.archivedCauses?.groups.map((group) => ({ entity, group })) ?? [])
    .sort((one, other) => other.group.count - one.group.count)
    .slice(0, MAX_CAUSES)
    .map((cause, index) => (
      <CauseStep
        key={cause.entity.source + cause.group.id}
        {...cause}
        isPrimary={isFirst && index === 0}
      />
    ));
}

/** What is wrong, in the order in which to fix it. */
export function NextSteps({
  status: { entities, circuits = [] },
}: {
  status: Status;
}): VNode | null {
  const { isWholeNamespace } = useSession();
  const blocked = circuits.filter(({ state }) => state !== 'closed' && state !== 'unreadable');
  const holding = entities.filter(({ dead }) => dead && dead.count > 0);
  const waiting = sumOf(entities, 'waiting');
  const steps = [
    ...blocked.map((circuit) => <CircuitStep key={circuit.name} circuit={circuit} />),
    ...(holding.length > 0 ? [<QueueStep key="queues" holding={holding} />] : []),
    ...causeSteps(entities, blocked.length + holding.length === 0),
  ];
  if (blocked.length === 0 && waiting.count > 0 && isWholeNamespace) {
    steps.push(
      <Step
        key="waiting"
        tone="plain"
        title={`${amountText(waiting, 'message is', 'messages are')} scheduled for later`}
        detail="Retries run by themselves. If their cause is fixed, they need not wait."
      >
        <a class="button" href={addressOf('retries')}>
          Look<span class="unseen"> at the waiting retries</span>
        </a>
        <Act action="hurry" selection={{}}>
          Hurry
        </Act>
      </Step>,
    );
  }
  return steps.length === 0 ? null : (
    <Card
      title="What to do"
      aside={
        entities.some(({ archived }) => archived?.count) && (
          <a href={addressOf('archive')}>See every cause</a>
        )
      }
    >
      <ol class="steps">{steps}</ol>
    </Card>
  );
}
