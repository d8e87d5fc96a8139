import type { Alert, AlertChannel } from '@holdfast/core';

import { channelRules, checkChannel, webhookSender, type ChannelOptions } from './post';
import { alertTextOf } from './alert-text';

const COLORS: Record<Alert['status'], string> = {
  firing: 'Attention',
  reminder: 'Warning',
  resolved: 'Good',
};

// A TextBlock would read error text as Markdown. A TextRun does not.
const line = (text: string, style?: object): object => ({
  type: 'RichTextBlock',
  inlines: [{ type: 'TextRun', text, ...style }],
});

function teamsMessage(alert: Alert): object {
  const { headline, facts, causes, nextCommand } = alertTextOf(alert);
  const bold = { weight: 'Bolder' };
  const body = [
    line(headline, { ...bold, size: 'Medium', color: COLORS[alert.status] }),
    line(facts),
  ];
  if (causes.length > 0) body.push(line('Top causes', bold), ...causes.map((cause) => line(cause)));
  if (nextCommand) body.push(line('Next', bold), line(nextCommand, { fontType: 'Monospace' }));
  return {
    type: 'message',
    attachments: [
      {
        contentType: 'application/vnd.microsoft.card.adaptive',
        contentUrl: null,
        content: { type: 'AdaptiveCard', version: '1.4', body },
      },
    ],
  };
}

/** Sends alerts to a Microsoft Teams Workflows webhook, as Adaptive Cards. */
export function teamsAlerts(options: ChannelOptions): AlertChannel {
  checkChannel('teamsAlerts', options, channelRules);
  const post = webhookSender('teamsAlerts', options);
  return (alert) => post(teamsMessage(alert));
}
