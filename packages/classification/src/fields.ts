/** A foreign object. Its class tells us nothing: it may come from another realm or another copy. */
export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null;

/** Reads one property of anything, even through a getter or a proxy that throws. */
export function field(value: unknown, name: string | number): unknown {
  try {
    return isFields(value) ? value[name] : undefined;
  } catch {
    return undefined;
  }
}
