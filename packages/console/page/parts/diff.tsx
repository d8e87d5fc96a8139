import type { VNode } from 'preact';

import type { DiffLine } from '@holdfast/dlq-archiver';

import { Code } from './layout';
import { visible } from './text';

function lineOf({ kind, text }: DiffLine): VNode {
  if (kind === 'removed') return <del class="bad">- {visible(text)}</del>;
  if (kind === 'added') return <ins class="good">+ {visible(text)}</ins>;
  return <span class="muted">{kind === 'gap' ? `⋯ ${text}` : `  ${visible(text)}`}</span>;
}

export const Diff = ({ lines, label }: { lines: DiffLine[]; label: string }): VNode => (
  <Code label={label}>{lines.map(lineOf)}</Code>
);
