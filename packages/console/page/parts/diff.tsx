import type { VNode } from 'preact';

import type { DiffLine } from '@holdfast/dlq-archiver';

import { Code } from './layout';
import { printableLines } from './text';

function lineOf({ kind, text }: DiffLine): VNode {
  if (kind === 'removed') return <del class="bad">- {printableLines(text)}</del>;
  if (kind === 'added') return <ins class="good">+ {printableLines(text)}</ins>;
  return <span class="muted">{kind === 'gap' ? `⋯ ${text}` : `  ${printableLines(text)}`}</span>;
}

export const Diff = ({ lines, label }: { lines: DiffLine[]; label: string }): VNode => (
  <Code label={label}>{lines.map(lineOf)}</Code>
);
