// The administration API's XML is one flat element of named values, with counts one level below.

export type Fields = Record<string, string | number | boolean | undefined>;

const ATOM = 'http://www.w3.org/2005/Atom';
const DESCRIPTIONS = 'http://schemas.microsoft.com/netservices/2010/10/servicebus/connect';
const COUNTS = 'http://schemas.microsoft.com/netservices/2011/06/servicebus';

/** .NET's `TimeSpan.MaxValue`, which stands for "never". */
const FOREVER = 'P10675199DT2H48M5.4775807S';
const DURATION = /^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;

export const EMPTY_FEED = `<feed xmlns="${ATOM}"><title type="text">Publicly Listed Services</title></feed>`;

// By name, since the SDK's parser leaves a numeric reference as it is.
const ENTITIES: Record<string, string> = { '<': 'lt', '>': 'gt', '&': 'amp', '"': 'quot' };

const escaped = (text: string): string =>
  text.replace(/[<>&"]/g, (character) => `&${ENTITIES[character]};`);

function elements(fields: Fields, prefix = ''): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `<${prefix}${name}>${escaped(String(value))}</${prefix}${name}>`)
    .join('');
}

export function entry(url: string, root: string, fields: Fields, counts?: Fields): string {
  const details = counts
    ? `<CountDetails xmlns:d2p1="${COUNTS}">${elements(counts, 'd2p1:')}</CountDetails>`
    : '';
  const description = `<${root} xmlns="${DESCRIPTIONS}">${elements(fields)}${details}</${root}>`;
  const content = `<content type="application/xml">${description}</content>`;
  return `<entry xmlns="${ATOM}">${elements({ id: url })}${content}</entry>`;
}

export function feed(links: Record<string, string>, entries: string[]): string {
  const head = Object.entries(links).map(
    ([relation, url]) => `<link rel="${relation}" href="${escaped(url)}"/>`,
  );
  return `<feed xmlns="${ATOM}">${head.join('')}${entries.join('')}</feed>`;
}

export const errorDocument = (status: number, detail: string): string =>
  `<Error>${elements({ Code: status, Detail: detail })}</Error>`;

export const textOf = (xml: string, element: string): string | undefined =>
  new RegExp(`<${element}>([^<]*)<`).exec(xml)?.[1];

/** An ISO 8601 duration, with its parts carried over as Azure writes them: 90 s is `PT1M30S`. */
export function durationOf(ms: number): string {
  if (ms === Infinity) return FOREVER;
  const part = (amount: number, unit: string): string => (amount > 0 ? `${amount}${unit}` : '');
  const days = part(Math.floor(ms / 86_400_000), 'D');
  const time =
    part(Math.floor(ms / 3_600_000) % 24, 'H') +
    part(Math.floor(ms / 60_000) % 60, 'M') +
    part((ms % 60_000) / 1_000, 'S');
  return `P${days}${time && 'T'}${time}`;
}

/** NaN if the text is no duration. */
export function millisecondsOf(duration: string): number {
  const match = DURATION.exec(duration);
  if (!match) return NaN;
  const [days, hours, minutes, seconds] = match.slice(1).map((part) => Number(part ?? 0));
  return Math.round((((days! * 24 + hours!) * 60 + minutes!) * 60 + seconds!) * 1_000);
}
