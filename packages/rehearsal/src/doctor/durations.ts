import { counted } from '@holdfast/core';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** `45 seconds`, `54 minutes`, `2.5 days`. */
export function inWords(durationMs: number): string {
  const [unit, sizeMs] = UNITS.find(([, size]) => durationMs >= 2 * size) ?? ['second', 1_000];
  return counted(Number((durationMs / sizeMs).toFixed(1)), unit);
}
