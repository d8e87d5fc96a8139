import { field, isFields, type Fields } from './fields';

export const MAX_DEPTH = 16;
export const MAX_ERRORS = 1_000;

const NONE: readonly unknown[] = [];

/** An open circuit, a full bulkhead or a rate limit, ours or cockatiel's: the call was never made. */
export const isRefusal = (error: unknown): boolean =>
  field(error, 'isBrokenCircuitError') === true ||
  field(error, 'isIsolatedCircuitError') === true ||
  field(error, 'isRateLimitedError') === true ||
  field(error, 'isStepBlockedError') === true ||
  field(error, 'isBulkheadRejectedError') === true;

// The cause of a refusal or an abort is what happened to some other call. That of an unknown outcome
// is the very failure that must not be acted on.
const hidesItsCause = (error: unknown): boolean =>
  isRefusal(error) ||
  field(error, 'name') === 'AbortError' ||
  field(error, 'isOutcomeUnknownError') === true;

/** The members of an aggregate. One `undefined` stands for all those past the limit. */
function membersOf(error: Fields, limit: number): readonly unknown[] {
  try {
    const { errors } = error;
    if (!Array.isArray(errors)) return NONE;
    const length = Math.min(errors.length, limit);
    const members = Array.from({ length }, (_, index) => field(errors, index));
    return errors.length > limit ? [...members, undefined] : members;
  } catch {
    return NONE;
  }
}

const isError = (value: unknown): value is Fields => isFields(value) && 'stack' in value;

// These hold the failure of some other try.
const NOT_A_CAUSE = /^(?:prev|prior|first|suppressed)/i;

/** Libraries older than `cause` each have a name for it: `original`, `inner`, `driverError`. */
function errorInside(error: Fields): unknown {
  for (const name in error) {
    if (isError(error[name]) && !NOT_A_CAUSE.test(name)) return error[name];
  }
  return undefined;
}

function causeOf(error: Fields): unknown {
  try {
    const cause = error.cause ?? error.originalError ?? error.detail;
    if (isFields(cause)) return cause;
    return isError(error) ? errorInside(error) : undefined;
  } catch {
    return undefined;
  }
}

/** The errors directly inside this one. */
export function causesOf(error: unknown, limit: number): readonly unknown[] {
  if (!isFields(error)) return NONE;
  const members = membersOf(error, limit);
  const cause = causeOf(error);
  if ((!cause && members.length === 0) || hidesItsCause(error)) return NONE;
  return cause ? [...members, cause] : members;
}

/** The first answer that `look` gives for an error or anything inside it, nearest first. */
export function findInChain<Found>(
  error: unknown,
  look: (link: unknown) => Found | undefined,
): Found | undefined {
  if (causesOf(error, 1) === NONE) return look(error);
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
