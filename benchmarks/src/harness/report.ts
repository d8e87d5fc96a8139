/** One figure of ours beside its peer's, both from the same run. */
export interface Row {
  name: string;
  unit: string;
  better: 'higher' | 'lower';
  ours: number;
  peer: { name: string; value: number };
  /** How many times better than the peer we aim to be. */
  target?: number;
}

const figure = (value: number): string =>
  value.toLocaleString('en-US', { maximumSignificantDigits: value >= 1_000 ? 4 : 3 });

function cells({ name, unit, better, ours, peer, target }: Row): string[] {
  const ratio = better === 'higher' ? ours / peer.value : peer.value / ours;
  const verdict = target === undefined ? '' : `${target}× ${ratio >= target ? 'met' : 'NOT MET'}`;
  const times = Number.isFinite(ratio) ? `${ratio.toFixed(2)}×` : '';
  return [name, `${figure(ours)} ${unit}`, `${figure(peer.value)} (${peer.name})`, times, verdict];
}

/** A Markdown table, aligned so that it also reads well in a terminal. */
export function markdownTable(header: string[], body: string[][]): string {
  const widths = header.map((title, column) =>
    Math.max(title.length, ...body.map((row) => row[column]?.length ?? 0)),
  );
  const rule = widths.map((width) => '-'.repeat(width));
  return [header, rule, ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

export function table(rows: Row[]): string {
  return markdownTable(
    ['Case', 'holdfast', 'Peer or baseline', 'Ratio', 'Target'],
    rows.map(cells),
  );
}
