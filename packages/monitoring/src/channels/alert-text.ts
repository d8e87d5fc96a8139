import { hostname } from 'node:os';

import { safeText, type Alert } from '@holdfast/core';

/** An alert's text. Every part is bounded, so that any alert fits any channel. */
export interface AlertText {
  headline: string;
  facts: string;
  causes: string[];
  nextCommand?: string;
}

const MAX_HEADLINE_LENGTH = 400;
const MAX_CAUSES = 5;
const MAX_CAUSE_LENGTH = 300;
const MAX_COMMAND_LENGTH = 800;

const PREFIXES: Record<Alert['status'], string> = {
  firing: 'Firing',
  reminder: 'Still firing',
  resolved: 'Resolved',
};

// Line breaks and direction marks would let error text pose as another part of the alert.
const oneLine = (text: string, maxLength: number): string =>
  safeText(text, maxLength).replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, ' ');

function factsOf({ status, since, count, scope }: Alert): string {
  const isOver = status === 'resolved';
  const start = since.toISOString().slice(0, 19).replace('T', ' ');
  const whose = scope === 'fleet' ? 'the whole fleet' : `one instance (${hostname()})`;
  const facts = [
    `${isOver ? 'It began' : 'Since'} ${start} UTC.`,
    count !== undefined && `${isOver ? 'Last count' : 'Count'}: ${count}.`,
    `Figures are for ${whose}.`,
  ];
  return facts.filter(Boolean).join(' ');
}

export function alertTextOf(alert: Alert): AlertText {
  const { status, title, causes, nextCommand } = alert;
  // A command that was cut short could act on the wrong entity.
  const commandFits = nextCommand !== undefined && nextCommand.length <= MAX_COMMAND_LENGTH;
  return {
    headline: oneLine(`${PREFIXES[status]}: ${title}`, MAX_HEADLINE_LENGTH),
    facts: factsOf(alert),
    causes: causes
      .slice(0, MAX_CAUSES)
      .map(({ cause, count }) => oneLine(`${count} × ${cause}`, MAX_CAUSE_LENGTH)),
    nextCommand: commandFits ? oneLine(nextCommand, MAX_COMMAND_LENGTH) : undefined,
  };
}
