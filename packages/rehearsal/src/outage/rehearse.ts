import { BASELINES, yourPolicy } from './approaches';
import { outageOf, type Outage, type RehearsalOptions } from './options';
import { OutageSimulation, type RehearsalFigures } from './simulation';

/** Your policy's figures, the outage that was simulated, and the baselines' figures. */
export interface Rehearsal extends RehearsalFigures {
  outage: Outage;
  baselines: RehearsalFigures[];
}

/** Simulates an outage on a virtual clock, through the real retry, breaker, parking and pacing code. */
export async function rehearse(options: RehearsalOptions = {}): Promise<Rehearsal> {
  const outage = outageOf(options);
  const yours = await new OutageSimulation(outage, yourPolicy(options)).run();
  const baselines: RehearsalFigures[] = [];
  for (const baseline of options.baselines === false ? [] : BASELINES)
    baselines.push(await new OutageSimulation(outage, baseline).run());
  return { outage, ...yours, baselines };
}
