import { field, isFields } from './fields';

export const MAX_DEPTH = 16;
export const MAX_ERRORS = 1_000;

/** An open circuit or a full bulkhead, ours or cockatiel's: the call was never made. */
export const isRefusal = (error: unknown): boolean =>
  field(error, 'isBrokenCircuitError') === true ||
  field(error, 'isIsolatedCircuitError') === true ||
  field(error, 'isBulkheadRejectedError') === true;

// The cause of a refusal or an abort is what happened to some other call, and the cause of an
// unknown outcome is the very failure that must not be acted on.
const hidesItsCause = (error: unknown): boolean =>
  isRefusal(error) ||
  field(error, 'name') === 'AbortError' ||
  field(error, 'isOutcomeUnknownError') === true;

/** The members of an aggregate. One `undefined` stands for all those past the limit. */
function membersOf(error: unknown, limit: number): unknown[] {
  try {
    const errors = field(error, 'errors');
    if (!Array.isArray(errors)) return [];
    const length = Math.min(errors.length, limit);
    const members = Array.from({ length }, (_, index) => field(errors, index));
    return errors.length > limit ? [...members, undefined] : members;
  } catch {
    return [];
  }
}

// Most errors have none, and `field` is slow beside a plain read.
function mayHaveCauses(error: unknown): boolean {
  if (!isFields(error)) return false;
  try {
    return (error.cause ?? error.originalError ?? error.detail ?? error.errors) !== undefined;
  } catch {
    return true;
  }
}

/** The errors directly inside this one. mssql nests in `originalError`, Stripe in `detail`. */
export function causesOf(error: unknown, limit: number): unknown[] {
  if (!mayHaveCauses(error) || hidesItsCause(error)) return [];
  const members = membersOf(error, limit);
  const cause = field(error, 'cause') ?? field(error, 'originalError') ?? field(error, 'detail');
  return isFields(cause) ? [...members, cause] : members;
}

/** The first answer that `look` gives for an error or anything inside it, nearest first. */
export function findInChain<Found>(
  error: unknown,
  look: (link: unknown) => Found | undefined,
): Found | undefined {
  if (!mayHaveCauses(error)) return look(error);
  const links = new Set([error]);
  let room = MAX_ERRORS;
  for (const link of links) {
    const found = look(link);
    if (found !== undefined) return found;
    const causes = room > 0 ? causesOf(link, room) : [];
    room -= causes.length;
    for (const cause of causes) links.add(cause);
  }
  return undefined;
}

/** Whether an error, or anything inside it, has a field with this value. */
export const hasInChain = (error: unknown, name: string, value: unknown): boolean =>
  findInChain(error, (link) => field(link, name) === value || undefined) ?? false;
