import { once } from 'node:events';

import { truncate } from '@holdfast/core';

import { jsonText } from './text';

const NARROWEST = 30;

let isStatusShown = false;
// A status would overwrite the unfinished line of output.
let isMidLine = false;

/** Writes a result to standard output. Pass untrusted text through `printable` first. */
export function print(line = ''): void {
  process.stdout.write(`${line}\n`);
}

/** For long output: waits while the reader is behind, so that memory stays flat. */
export async function write(text: string | Buffer): Promise<void> {
  showStatus('');
  isMidLine = process.stdout.isTTY && text.at(-1) !== '\n';
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** On a terminal, replaces the current line of standard error. The next `tell` writes over it. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || isMidLine || (text === '' && !isStatusShown)) return;
  isStatusShown = text !== '';
  stderr.cursorTo(0);
  stderr.write(truncate(text, Math.max(stderr.columns - 1, NARROWEST)));
  stderr.clearLine(1);
}

/** Writes to standard error, which keeps standard output clean for a pipe. */
export function tell(line: string): void {
  showStatus('');
  process.stderr.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(jsonText(value, 2));
}

/** Colours that switch themselves off for a pipe or `NO_COLOR`. */
export function colors(
  stream: NodeJS.WriteStream = process.stdout,
): ReturnType<typeof import('picocolors').createColors> {
  const { createColors } = require('picocolors') as typeof import('picocolors');
  // Given `undefined`, the library would guess, and would colour a pipe wherever CI is set.
  return createColors(stream.isTTY === true && stream.hasColors());
}
