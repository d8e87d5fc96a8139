import { checkOptions, is } from '@holdfast/core';

import { Recent } from '../api/recent';
import { Refusal } from '../server/failure';
import {
  intentRules,
  settingsRules,
  type Action,
  type Intent,
  type Plan,
  type PlanContext,
  type Planner,
  type Preview,
  type Settings,
} from './plan';
import { planArchive } from './plan-archive';
import { planDiscard, planErase } from './plan-removal';
import { planReplay } from './plan-replay';
import { planRetries } from './plan-retries';

const PLANNERS: Record<Action, Planner> = {
  archive: planArchive,
  replay: planReplay,
  discard: planDiscard,
  erase: planErase,
  hurry: planRetries,
  cancel: planRetries,
};

const NEED_A_REASON: Action[] = ['discard', 'erase', 'cancel'];
const MAX_PREVIEWS = 20;

/** It is not known which messages need which circuit, so an open one is only a warning. */
async function circuitWarningsFor({ action }: Intent, { backend }: PlanContext): Promise<string[]> {
  if (action !== 'replay' && action !== 'hurry') return [];
  // The overview reports circuits that cannot be read.
  const circuits = (await backend.circuits?.list().catch(() => undefined)) ?? [];
  return circuits
    .filter(({ state }) => state !== 'closed')
    .map(
      ({ name, state }) =>
        `The circuit "${name}" is ${state}. Messages that need it will only wait again.`,
    );
}

export interface Previewed extends Plan {
  intent: Intent;
}

/** A job can be started only from a preview, and only once, so the page cannot ask for more than it showed. */
export class Previews {
  private readonly plans = new Recent<Previewed>(
    MAX_PREVIEWS,
    'This preview has been used, or is too old. Make a new one.',
  );

  async make(
    intent: Intent,
    context: PlanContext,
  ): Promise<Preview & { id: string; needsReason: boolean }> {
    checkOptions('The preview', intent, intentRules);
    const [plan, warnings] = await Promise.all([
      PLANNERS[intent.action](intent, context),
      circuitWarningsFor(intent, context),
    ]);
    // A count that was cut short is too low.
    context.signal.throwIfAborted();
    return {
      ...plan.preview,
      problems: [...(plan.preview.problems ?? []), ...warnings],
      id: this.plans.add({ ...plan, intent }),
      needsReason: NEED_A_REASON.includes(intent.action),
    };
  }

  take(id: string, settings: Settings): Previewed {
    const { intent, preview } = this.plans.get(id);
    const why = NEED_A_REASON.includes(intent.action) ? is.required(is.text) : is.text;
    checkOptions('The job', settings, { ...settingsRules, why });
    if (preview.count === 0) throw new Refusal('invalid', 'The preview found nothing to do.');
    return this.plans.take(id);
  }
}
