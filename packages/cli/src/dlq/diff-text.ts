import { maskSecrets } from '@holdfast/core';
import type { DiffLine } from '@holdfast/dlq-archiver';

import { colors, lineWidth, printable, wrapped } from '../shared';

const SIGNS = { same: ' ', removed: '-', added: '+', gap: '…' };
const WIDEST_CONTEXT = 200;

/** A changed line is shown whole, since the change may be at its end. */
export function diffText(diff: DiffLine[], stream: NodeJS.WriteStream = process.stdout): string {
  const { red, green, dim } = colors(stream);
  const paints = { same: dim, removed: red, added: green, gap: dim };
  const lines = diff.flatMap(({ kind, text }) => {
    const shown = printable(maskSecrets(text.replace(/\r$/, '').replaceAll('\t', '    ')));
    const isCut = kind === 'same' && shown.length > WIDEST_CONTEXT;
    const parts = wrapped(
      isCut ? `${shown.slice(0, WIDEST_CONTEXT)}…` : shown,
      lineWidth(stream) - 4,
    );
    return parts.map((part) => paints[kind](`  ${SIGNS[kind]} ${part}`.trimEnd()));
  });
  return lines.join('\n');
}
