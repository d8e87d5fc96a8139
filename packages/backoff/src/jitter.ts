import { is, type Rule } from '@holdfast/core';

import type { Backoff } from './backoff';

/** How waits are spread: by a fraction either way (0 for not at all), or by a named scheme. */
export type Jitter = number | 'full' | 'equal' | 'decorrelated';

export const isJitter: Rule = is.either(is.number(0, 1), is.oneOf('full', 'equal', 'decorrelated'));

/** The waits before jitter. */
export interface Curve {
  plainMs(retry: number): number;
  capMs: number;
}

const DEFAULT_FRACTION = 0.2;

/** A decorrelated wait is at most this many times the one before. */
export const DECORRELATED_GROWTH = 3;

const between = (lowMs: number, highMs: number, draw: number): number =>
  Math.min(highMs, lowMs + draw * (highMs - lowMs));

function decorrelated(firstMs: number, previousMs: number, capMs: number, draw: number): number {
  const highMs = Math.max(firstMs, Math.min(previousMs, capMs) * DECORRELATED_GROWTH);
  const delayMs = between(firstMs, highMs, draw);
  if (delayMs <= capMs) return delayMs;
  // Cutting these draws off at the cap would bring their clients back in step.
  const excess = (delayMs - capMs) / (highMs - capMs);
  return between(capMs * (1 - DEFAULT_FRACTION), capMs, excess);
}

/** Spreads a curve. The range is capped before the draw, so waits at the cap still differ. */
export function withJitter({ plainMs, capMs }: Curve, jitter: Jitter = DEFAULT_FRACTION): Backoff {
  const cappedMs = (retry: number): number => Math.min(plainMs(retry >= 1 ? retry : 1), capMs);
  return {
    delayMs(retry, previousMs, draw = Math.random()) {
      const delayMs = cappedMs(retry);
      switch (jitter) {
        case 'full':
          return between(0, delayMs, draw);
        case 'equal':
          return between(delayMs / 2, delayMs, draw);
        case 'decorrelated':
          return decorrelated(cappedMs(1), previousMs || cappedMs(retry - 1), capMs, draw);
        default:
          return between(delayMs * (1 - jitter), Math.min(delayMs * (1 + jitter), capMs), draw);
      }
    },
  };
}
