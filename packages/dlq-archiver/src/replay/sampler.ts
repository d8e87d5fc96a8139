import { fingerprint } from '@holdfast/core';

import { compareIds } from '../archive/ids';
import type { StoredEntry } from '../archive/store';
import type { ReplayCopy } from './copy';
import { routeOf, skipReasonOf } from './eligibility';
import type { ReplaySettings } from './options';
import { isCopy, prepare, searchPatiently } from './reader';

// One scan serves this many canaries.
const CANARIES_PER_SCAN = 20;

type Ranked = { rank: string; entry: StoredEntry };

const lowest = (ranked: Ranked[], count: number): Ranked[] =>
  ranked.sort((one, other) => (one.rank < other.rank ? -1 : 1)).slice(0, count);

/**
 * Draws canaries from all over the records that are left for one queue. Bad messages tend to lie
 * together, so the next in order would say little about the rest.
 */
export class Sampler {
  /** How many records the queue has in this replay, as of the first `draw`. */
  total: number | undefined;
  private candidates: StoredEntry[] = [];

  constructor(
    private readonly route: string,
    private readonly settings: ReplaySettings,
  ) {}

  /** `after` is the last record that was dealt with in order, and `sent` how many the queue has had. */
  async draw(after: string, sent: number): Promise<ReplayCopy[]> {
    const { canary } = this.settings;
    this.candidates = this.candidates.filter(({ id }) => compareIds(id, after) > 0);
    if (this.candidates.length < canary) await this.scan(after, sent);
    const copies: ReplayCopy[] = [];
    while (copies.length < canary && this.candidates.length > 0) {
      const rows = this.candidates.splice(0, canary - copies.length).map((entry) => ({ entry }));
      const drawn = await prepare(rows, this.settings);
      // A session's messages must stay in order.
      copies.push(
        ...drawn
          .filter(isCopy)
          .filter((copy) => !copy.mayBeRepeat && !copy.message.fields.sessionId),
      );
    }
    return copies;
  }

  private async scan(after: string, sent: number): Promise<void> {
    const { settings } = this;
    const wanted = settings.canary * CANARIES_PER_SCAN;
    let ranked: Ranked[] = [];
    let left = 0;
    for await (const { entry } of searchPatiently(settings, settings.filter, { after })) {
      if (skipReasonOf(entry, settings) || routeOf(entry, settings) !== this.route) continue;
      left++;
      ranked.push({ rank: fingerprint([entry.id]), entry });
      if (ranked.length === 2 * wanted) ranked = lowest(ranked, wanted);
    }
    this.total ??= sent + left;
    this.candidates = lowest(ranked, wanted).map(({ entry }) => entry);
  }
}
