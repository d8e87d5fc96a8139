import type { Figures, Limits, PolicyName, Scenario } from './scenario';

const NO_HARM: Limits = { dead: 0, lost: 0, stuck: 0, outOfOrder: 0, wrongKeys: 0 };

export function limitsOf({ limits, limitsWith }: Scenario, policy: PolicyName): Limits {
  return { ...NO_HARM, ...limits, ...limitsWith?.[policy] };
}

/** What "not much worse than without a breaker" means. Parking may cost some minutes. */
export function limitsBeside(plain: Figures): Limits {
  return {
    dead: plain.dead + Math.max(2, plain.orders / 100),
    cleared: 2 * plain.cleared + 10,
    medianWait: 2 * plain.medianWait + 5,
  };
}

export const figureText = (value: number): string =>
  value === Infinity ? 'never' : String(Number(value.toFixed(value < 1 ? 2 : 1)));

/** Each limit that the figures exceed, in words. */
export function breaches(figures: Figures, limits: Limits): string[] {
  return (Object.entries(limits) as [keyof Figures, number][])
    .filter(([name, limit]) => !(figures[name] <= limit))
    .map(([name, limit]) => `${name} ${figureText(figures[name])} > ${figureText(limit)}`);
}
