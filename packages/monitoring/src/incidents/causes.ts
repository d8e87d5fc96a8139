import { safeText, truncate, type AlertCause } from '@holdfast/core';

const MAX_CAUSE_LENGTH = 240;
const MAX_COUNTED_CAUSES = 50;
const TOP_CAUSES = 5;

// An HTTP status is part of the cause: 401 and 503 call for different remedies.
const NAMED_STATUS = String.raw`(?<=(?:status|code|http)[ :="]{1,3})[1-5]\d\d\b`;
const ANSWERED_STATUS = String.raw`(?<=(?:answered|replied|responded|returned|failed)(?: with)?:? )[45]\d\d\b`;

// In this order: a time and a GUID are also runs of digits.
const VARYING_PARTS: readonly [RegExp, string][] = [
  // JSON.parse quotes what it was given.
  [
    /(?:Unexpected token '.{1,2}', )?(?:\.{3})?".{0,80}"(?:\.{3})?(?= is not valid JSON)/gs,
    '<text>',
  ],
  [/\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?|\b\d\d?:\d\d:\d\d[\d.]*/g, '<time>'],
  [/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi, '<id>'],
  [/(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g, '<email>'],
  [/\b(?=[a-z_]*\d)(?=[\d_]*[a-z])(?!\d+(?:ms|s)\b)\w{6,}/gi, '<id>'],
  [
    new RegExp(String.raw`(?<!\d)(?!${NAMED_STATUS}|${ANSWERED_STATUS})\d+(?:[.,]\d+)*`, 'gi'),
    '<n>',
  ],
  [/\s+/g, ' '],
];

// Such as OAuth2Error, which looks like an id but is the cause itself.
const ERROR_NAME = /\b([A-Z][A-Za-z]*\d{1,3}[A-Za-z]*(?:Error|Exception))\b/;

const foldParts = (text: string): string =>
  VARYING_PARTS.reduce((rest, [part, placeholder]) => rest.replace(part, placeholder), text);

/** Error text without what differs from message to message, so that one cause has one text. */
export function foldCause(text: string): string {
  const folded = safeText(text, MAX_CAUSE_LENGTH * 4)
    .split(ERROR_NAME)
    .map((piece, index) => (index % 2 === 1 ? piece : foldParts(piece)))
    .join('');
  return truncate(folded.trim(), MAX_CAUSE_LENGTH);
}

interface CauseCount {
  count: number;
  /** The weight of the cause that this one displaced. It ranks, but is never reported. */
  inherited: number;
}

const weightOf = ({ count, inherited }: CauseCount): number => count + inherited;

/**
 * Counts causes in bounded memory, by the Space-Saving algorithm. Up to 50 distinct causes the
 * counts are exact. Past that none is too high, and any cause above 2% of the total is kept.
 */
export class CauseCounter {
  private readonly counts = new Map<string, CauseCount>();
  private sum = 0;

  /** Everything that was added, whether or not its cause was kept. */
  get total(): number {
    return this.sum;
  }

  /** `cause` is counted as it is: pass error text through `foldCause` first. */
  add(cause: string, count = 1): void {
    this.sum += count;
    const counted = this.counts.get(cause);
    if (counted) counted.count += count;
    else this.counts.set(cause, { count, inherited: this.makeRoom() });
  }

  /** The most frequent first. */
  top(limit = TOP_CAUSES): AlertCause[] {
    return [...this.counts]
      .map(([cause, { count }]) => ({ cause, count }))
      .sort((one, other) => other.count - one.count)
      .slice(0, limit);
  }

  private makeRoom(): number {
    if (this.counts.size < MAX_COUNTED_CAUSES) return 0;
    const [cause, counted] = [...this.counts].reduce((lightest, entry) =>
      weightOf(entry[1]) < weightOf(lightest[1]) ? entry : lightest,
    );
    this.counts.delete(cause);
    return weightOf(counted);
  }
}
