const ISO_DURATION = /^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;

// Azure writes "never" as the largest TimeSpan, which is 29,000 years.
const NEVER_MS = 100 * 365 * 86_400_000;

/** Reads an entity's `PT1M30S`. */
export function isoDurationMs(text: string): number | undefined {
  const parts = ISO_DURATION.exec(text.trim())?.slice(1);
  if (!parts) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part) => Number(part ?? 0));
  const totalMs = Math.round((days * 86_400 + hours * 3_600 + minutes * 60 + seconds) * 1_000);
  return totalMs > NEVER_MS ? Infinity : totalMs;
}
