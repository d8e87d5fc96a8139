import { BASELINES, yourPolicy } from './approaches';
import { outageOf, type Outage, type RehearsalOptions } from './options';
import { Performance, type RehearsalFigures } from './performance';

/** Your policy's figures, with the outage that was played and the baselines' figures in it. */
export interface Rehearsal extends RehearsalFigures {
  outage: Outage;
  baselines: RehearsalFigures[];
}

/** Plays an outage on a virtual clock, through the real retry, breaker and parking code. */
export async function rehearse(options: RehearsalOptions = {}): Promise<Rehearsal> {
  const outage = outageOf(options);
  const yours = await new Performance(outage, yourPolicy(options)).play();
  const baselines: RehearsalFigures[] = [];
  for (const baseline of options.baselines === false ? [] : BASELINES)
    baselines.push(await new Performance(outage, baseline).play());
  return { outage, ...yours, baselines };
}
