import { BoundedMap, checkOptions, is } from '@holdfast/core';

const MAX_DRAFTS = 20;

const key = is.required(is.text);
const isString = is.rule('a string', (value) => typeof value === 'string');

/** The latest edits in progress. They hold unmasked bodies, which a browser's storage would put on disk. */
export class Drafts {
  private readonly texts = new BoundedMap<string, string>(MAX_DRAFTS);

  recall(input: { key: string }): { text?: string } {
    checkOptions('The draft', input, { key });
    return { text: this.texts.get(input.key) };
  }

  /** Without a text, forgets it. */
  keep(input: { key: string; text?: string }): object {
    checkOptions('The draft', input, { key, text: isString });
    this.texts.delete(input.key);
    if (input.text !== undefined) this.texts.set(input.key, input.text);
    return {};
  }
}
