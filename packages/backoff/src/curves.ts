import { checkOptions, is, optionError } from '@holdfast/core';

import { toChain } from './adapters';
import type { Backoff, BackoffChain } from './backoff';
import { DECORRELATED_GROWTH, isJitter, withJitter, type Curve, type Jitter } from './jitter';

/** A backoff that cockatiel's policies accept too. */
export type PortableBackoff = Backoff & BackoffChain<unknown>;

interface JitterOptions {
  /** Default 0.2: each wait is within 20% of its plain value. */
  jitter?: Jitter;
}

interface GrowthOptions extends JitterOptions {
  /** The first wait. Default 1,000. */
  initialMs?: number;
  /** No wait is longer, jitter included. Default 30 times `initialMs`, and at least 30,000. */
  maxMs?: number;
}

/** The options of `constant`. */
export interface ConstantOptions extends JitterOptions {
  delayMs: number;
}

/** The options of `linear`. */
export interface LinearOptions extends GrowthOptions {
  /** Added for each further retry. Default `initialMs`. */
  stepMs?: number;
}

/** The options of `exponential`. */
export interface ExponentialOptions extends GrowthOptions {
  /** Each wait is this many times the one before. Default 2. */
  factor?: number;
}

/** The options of `steps`. */
export interface StepsOptions extends JitterOptions {
  delaysMs: readonly number[];
}

const isDelay = is.number(0, Number.MAX_SAFE_INTEGER);
const growthRules = { initialMs: isDelay, maxMs: isDelay, jitter: isJitter };

function portable(curve: Curve, jitter: Jitter | undefined): PortableBackoff {
  const backoff = withJitter(curve, jitter);
  return { ...backoff, ...toChain(backoff) };
}

function bounds(owner: string, options: GrowthOptions): { initialMs: number; capMs: number } {
  const { initialMs = 1_000, maxMs = Math.max(30_000, 30 * initialMs) } = options;
  if (options.initialMs !== undefined && maxMs < initialMs)
    throw optionError(owner, 'maxMs', `at least initialMs (${initialMs})`, maxMs);
  return { initialMs, capMs: maxMs };
}

function listed(delaysMs: readonly number[]): Curve {
  const longestMs = delaysMs.reduce((longest, delayMs) => Math.max(longest, delayMs));
  return {
    plainMs: (retry) => delaysMs[Math.min(Math.floor(retry), delaysMs.length) - 1] ?? longestMs,
    // Only decorrelated jitter, which feeds on itself, can reach this.
    capMs: longestMs * DECORRELATED_GROWTH,
  };
}

/** The same wait before every retry. */
export function constant(options: ConstantOptions): PortableBackoff {
  checkOptions('constant', options, { delayMs: is.required(isDelay), jitter: isJitter });
  return portable(listed([options.delayMs]), options.jitter);
}

/** The listed waits in order, with the last one repeating. */
export function steps(options: StepsOptions): PortableBackoff {
  checkOptions('steps', options, { delaysMs: is.required(is.listOf(isDelay)), jitter: isJitter });
  return portable(listed([...options.delaysMs]), options.jitter);
}

/** Waits that grow by a fixed step, up to a cap. */
export function linear(options: LinearOptions = {}): PortableBackoff {
  checkOptions('linear', options, { ...growthRules, stepMs: isDelay });
  const { initialMs, capMs } = bounds('linear', options);
  const { stepMs = initialMs } = options;
  // Zero times Infinity is NaN.
  const plainMs = (retry: number): number => initialMs + (stepMs * (retry - 1) || 0);
  return portable({ plainMs, capMs }, options.jitter);
}

/** Waits that grow by a factor, up to a cap. */
export function exponential(options: ExponentialOptions = {}): PortableBackoff {
  checkOptions('exponential', options, { ...growthRules, factor: is.number(1) });
  const { initialMs, capMs } = bounds('exponential', options);
  const { factor = 2 } = options;
  // The power overflows to Infinity, and zero times that is NaN.
  const plainMs = (retry: number): number => initialMs * factor ** (retry - 1) || initialMs;
  return portable({ plainMs, capMs }, options.jitter);
}
