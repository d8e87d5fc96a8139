import { hostname } from 'node:os';

import { is, OptionError, type AlertChannel } from '@holdfast/core';

import { channelRules, checkChannel, webhookSender, type ChannelOptions } from './post';

/** The options of `webhookAlerts`. */
export interface WebhookOptions extends ChannelOptions {
  /** Sent with every request, such as `authorization`. */
  headers?: Record<string, string>;
}

const FORMAT_VERSION = 1;

// Left to fetch, a bad header would be quoted in the error, and an unset one sent as "undefined".
function checkHeaders(headers: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(headers)) {
    const isValid = typeof value === 'string' && /^[\t\x20-\x7e]+$/.test(value);
    if (isValid && /^[\w!#$%&'*+.^`|~-]+$/.test(name)) continue;
    throw new OptionError(
      `webhookAlerts: the header ${JSON.stringify(name)} needs a valid name and a value of printable ASCII.`,
    );
  }
}

/** Posts each alert as JSON, with a format `version` and the sending `instance`. */
export function webhookAlerts(options: WebhookOptions): AlertChannel {
  checkChannel('webhookAlerts', options, { ...channelRules, headers: is.object });
  checkHeaders(options.headers ?? {});
  const post = webhookSender('webhookAlerts', options, options.headers);
  return (alert) => post({ version: FORMAT_VERSION, ...alert, instance: hostname() });
}
