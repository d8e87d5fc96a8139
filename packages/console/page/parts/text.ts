const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
] as const;

export const figure = (value: number): string => value.toLocaleString('en-US');

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${figure(count)} ${count === 1 ? noun : plural}`;

/** In the largest unit of which there are at least two. */
export function durationText(ms: number): string {
  const [unit, size] = UNITS.find(([, unitMs]) => ms >= unitMs * 2) ?? ['s', 1_000];
  return `${figure(Math.round(ms / size))} ${unit}`;
}

const dateAndTime = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  timeZoneName: 'short',
});

export const timeText = (time: string | number): string =>
  Number.isNaN(+new Date(time)) ? String(time) : dateAndTime.format(new Date(time));

/** Shows control characters, and those that would reverse the text around them, as their codes. */
export const visible = (text: string): string =>
  text.replace(
    /(?![\n\r\t])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
