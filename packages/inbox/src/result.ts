// A string in Table Storage holds 32,768.
const MAX_RESULT_LENGTH = 32_000;

/** What JSON would drop or turn into something else without a word, such as a Map or a Response. */
function unfitKindOf(value: unknown, isWhole: boolean): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : String(value);
  if (typeof value === 'bigint') return 'a bigint';
  if (typeof value === 'function' || typeof value === 'symbol')
    return isWhole ? `a ${typeof value}` : undefined;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  const tag = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return tag === 'Object' ? undefined : `an instance of ${tag}`;
}

/** A step's result as JSON, or what is wrong with it. The problem never quotes the value. */
export function encodeResult(value: unknown): { result?: string; problem?: string } {
  let unfitKind: string | undefined;
  let isWhole = true;
  let result: string | undefined;
  try {
    result = JSON.stringify(value, (_key, part: unknown) => {
      unfitKind ??= unfitKindOf(part, isWhole);
      isWhole = false;
      return unfitKind ? undefined : part;
    });
  } catch {
    return { problem: 'it is not JSON, as it refers to itself or threw when it was read' };
  }
  if (unfitKind) return { problem: `it is not JSON, as it holds ${unfitKind}` };
  if (result === undefined || result.length <= MAX_RESULT_LENGTH) return { result };
  return {
    problem: `its JSON has ${result.length} characters, and the limit is ${MAX_RESULT_LENGTH}`,
  };
}

export const decodeResult = (result: string | undefined): unknown =>
  result === undefined ? undefined : JSON.parse(result);
