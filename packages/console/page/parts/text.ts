// The rest of core needs Node, so the page takes this one file.
export { counted, durationText, figure, printableLines } from '../../../core/src/text/display';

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
