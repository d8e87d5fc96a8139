import { truncate, type Alert, type AlertChannel } from '@holdfast/core';

import { channelRules, checkChannel, webhookSender, type ChannelOptions } from './post';
import { alertTextOf } from './alert-text';

const MAX_HEADER_LENGTH = 150;

const plainText = (text: string): object => ({ type: 'plain_text', text, emoji: false });
const section = (text: string): object => ({ type: 'section', text: plainText(text) });

// Only the notification's text is parsed, and there `<!channel>` would page everyone.
const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function slackMessage(alert: Alert): object {
  const { headline, facts, causes, nextCommand } = alertTextOf(alert);
  const header = truncate(headline, MAX_HEADER_LENGTH);
  const sections = [
    header !== headline && headline,
    facts,
    causes.length > 0 && ['Top causes:', ...causes].join('\n'),
    nextCommand !== undefined && `Next: ${nextCommand}`,
  ];
  return {
    text: escaped(headline),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: 'header', text: plainText(header) },
      ...sections.filter((text) => text !== false).map(section),
    ],
  };
}

/** Sends alerts to a Slack incoming webhook. */
export function slackAlerts(options: ChannelOptions): AlertChannel {
  checkChannel('slackAlerts', options, channelRules);
  const post = webhookSender('slackAlerts', options);
  return (alert) => post(slackMessage(alert));
}
