import type { Outage } from '@holdfast/rehearsal';

import { counted, durationText } from '../shared';

const TROUBLE_TEXT: Record<Outage['trouble'], string> = {
  down: 'The API is down',
  hanging: 'The API hangs',
  throttling: 'The API answers 429',
  'not-found': 'The API answers 404',
  'bad-deploy': 'The handler throws',
  none: 'The API is healthy',
};
const BAD_TEXT: Record<Outage['badKind'], string> = {
  invalid: 'are invalid, and get a 400',
  poison: 'are poison, and always get a 500',
};

const percent = (share: number): string => `${Number((share * 100).toPrecision(4))}%`;
const callsASecond = (rate: number): string => `${counted(rate, 'call')} a second`;

/** The outage in words, a sentence on each line. */
export function outageText(outage: Outage): string {
  const { instances, ratePerSecond, outageMs, capacityPerSecond, lifetimeMs } = outage;
  const { trouble, failingShare, flapping, quotaPerSecond, retryAfterMs, badShare } = outage;
  const messages = Math.ceil((ratePerSecond * outageMs) / 1_000 - 1e-6);
  const arrivals = `${counted(messages, 'message')} reach${messages === 1 ? 'es' : ''}`;
  return [
    `${TROUBLE_TEXT[trouble]} for ${durationText(outageMs)}, while ${arrivals} ${counted(instances, 'instance')}.`,
    flapping &&
      `The failure lasts for ${durationText(flapping.downMs)} of every ${durationText(flapping.everyMs)}.`,
    quotaPerSecond > 0 && `It still serves ${callsASecond(quotaPerSecond)}.`,
    failingShare < 1 && `It fails ${percent(failingShare)} of the time, at random.`,
    retryAfterMs > 0 && `A 429 or 503 asks for a wait of ${durationText(retryAfterMs)}.`,
    badShare > 0 && `${percent(badShare)} of the messages ${BAD_TEXT[outage.badKind]}.`,
    `When healthy, the API serves ${callsASecond(capacityPerSecond)}.`,
    lifetimeMs && `Messages live for ${durationText(lifetimeMs)}.`,
  ]
    .filter(Boolean)
    .join('\n');
}
