import { figure, printableLines } from '@holdfast/core';

/** Markup that is safe to put in a page. Anything else in a template is text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | Content[];

const escape = (text: string): string =>
  printableLines(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return content === false || content === undefined ? '' : escape(String(content));
}

/** A template whose values are escaped. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + markupOf(values[index])).join(''));
}

/** `2026-03-01 22:15`, in UTC. */
export const minuteOf = (time: Date): string => time.toISOString().slice(0, 16).replace('T', ' ');

/** Numbers go to the right, and so do their headings. */
export function table(headings: string[], rows: Content[][]): Html {
  const classes = headings.map((_title, column) =>
    rows.some((row) => typeof row[column] === 'number') ? 'number' : 'text',
  );
  const heading = (title: string, column: number): Html =>
    markup`<th scope="col" class="${classes[column]}">${title}</th>`;
  const cell = (content: Content, column: number): Html =>
    markup`<td class="${classes[column]}">${typeof content === 'number' ? figure(content) : content}</td>`;
  return markup`<table><thead><tr>${headings.map(heading)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map(cell)}</tr>\n`)}</tbody></table>`;
}
