import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import type { Intent } from '../../src/jobs/plan';
import { post, type Output } from '../client/api';
import { go } from '../client/route';
import { announceChange, useCall } from '../client/use-call';
import { useSubmit } from '../client/use-submit';
import { Dialog } from '../parts/dialog';
import { Field } from '../parts/field';
import { Problems } from '../parts/listing';
import { Busy, Failed } from '../parts/states';
import { counted } from '../parts/text';
import { ReplayChoices, PaceFields, type Pace } from './replay-choices';
import { Target } from './target';
import { Totals } from './totals';
import { WORDS } from './words';

type Preview = Output<'preview'>;

function amountOf({ action }: Intent, { count, isPartial }: Preview): string {
  return `${isPartial ? 'at least ' : ''}${counted(count, ...WORDS[action].noun)}`;
}

function titleOf(intent: Intent, preview?: Preview): string {
  const { verb } = WORDS[intent.action];
  if (!preview) return verb;
  return preview.count > 0
    ? `${verb} ${amountOf(intent, preview)}?`
    : `Nothing to ${verb.toLowerCase()}`;
}

/** Shows what an action would do and where, and starts exactly that. */
export function ActionDialog(props: { intent: Intent; onClose(): void }): VNode {
  const [intent, setIntent] = useState(props.intent);
  const [why, setWhy] = useState('');
  const [pace, setPace] = useState<Pace>({ ratePerSecond: '50', canary: '10' });
  // The count must not change under a finger that is about to confirm it.
  const { data, failure, isLoading, reload } = useCall<Preview>(
    JSON.stringify(intent),
    (call) => post('preview', intent, call),
    { staysPut: true },
  );
  const preview = isLoading || failure ? undefined : data;
  const [left, setLeft] = useState<Preview['left']>({});
  if (preview && preview.left !== left) setLeft(preview.left);
  const { action } = intent;
  const isReplay = action === 'replay';

  const submission = useSubmit(async () => {
    const speed = isReplay && {
      ratePerSecond: Number(pace.ratePerSecond),
      canary: Number(pace.canary),
    };
    const { id } = await post('start', {
      preview: preview?.id ?? '',
      why: why.trim() || undefined,
      ...speed,
    });
    announceChange();
    go('job', { id });
  });
  const hasWork = preview !== undefined && preview.count > 0;
  return (
    <Dialog
      title={titleOf(intent, preview)}
      confirm={hasWork ? `${WORDS[action].verb} ${amountOf(intent, preview)}` : undefined}
      isDangerous={action === 'erase'}
      submission={submission}
      onClose={props.onClose}
    >
      <p class="muted">{WORDS[action].effect}</p>
      {isLoading && <Busy>Counting. Nothing is changed yet.</Busy>}
      {failure && <Failed failure={failure} retry={reload} />}
      {preview && <Target intent={intent} preview={preview} />}
      {preview?.count === 0 && !Object.values(preview.left).some(Boolean) && (
        <p>
          Nothing matches now. Someone may have dealt with it: close this, and refresh the view.
        </p>
      )}
      {preview && <Totals totals={preview.left} />}
      <Problems problems={preview?.problems ?? []} />
      {isReplay && (
        <ReplayChoices
          intent={intent}
          left={left}
          onChange={(change) => setIntent({ ...intent, ...change })}
        />
      )}
      {hasWork && isReplay && <PaceFields pace={pace} onPace={setPace} />}
      {hasWork && action !== 'archive' && (
        <Field
          label={preview.needsReason ? 'Why, for the record' : 'Why, for the record (optional)'}
          required={preview.needsReason}
          value={why}
          onValue={setWhy}
        />
      )}
    </Dialog>
  );
}
