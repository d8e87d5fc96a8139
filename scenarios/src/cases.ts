import { run } from './run';
import type { Figures, Limits, Path, Play, PolicyName, Scenario } from './scenario';
import { breaches, limitsBeside, limitsOf } from './verdict';

/** A scenario on one path, with one policy. */
export interface Case {
  scenario: Scenario;
  path: Path;
  policy: PolicyName;
  /** The case that this one must not be much worse than. */
  baseline?: Case;
}

export interface Result {
  figures: Figures;
  limits: Limits;
  /** Empty if it passed. */
  breaches: string[];
}

export function casesOf(scenario: Scenario): Case[] {
  const { paths = ['worker'], policies = ['plain', 'pipeline'] } = scenario;
  return paths.flatMap((path) => policies.map((policy) => ({ scenario, path, policy })));
}

/** The same cases, where each with a breaker is also held against the plain one. */
export function comparedWithPlain(cases: Case[]): Case[] {
  const baseline = cases.find(({ policy }) => policy === 'plain');
  return cases.map((one) => (one === baseline ? one : { ...one, baseline }));
}

/** Plays cases, each at most once, and judges them. */
export class Judge {
  private readonly played = new Map<Case, Promise<Figures>>();

  constructor(private readonly settings: Pick<Play, 'seed' | 'product' | 'trace'>) {}

  async judge(one: Case): Promise<Result> {
    const [figures, baseline] = await Promise.all([
      this.figuresOf(one),
      one.baseline && this.figuresOf(one.baseline),
    ]);
    const limits = {
      ...limitsOf(one.scenario, one.policy),
      ...(baseline && limitsBeside(baseline)),
    };
    return { figures, limits, breaches: breaches(figures, limits) };
  }

  private figuresOf(one: Case): Promise<Figures> {
    const { scenario: situation, path, policy } = one;
    const figures = this.played.get(one) ?? run({ situation, path, policy, ...this.settings });
    this.played.set(one, figures);
    return figures;
  }
}
