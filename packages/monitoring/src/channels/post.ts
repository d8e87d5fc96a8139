import { exponential } from '@holdfast/backoff';
import { classify, HttpError } from '@holdfast/classification';
import {
  ALERT_RETRY_NAME,
  checkOptions,
  describeError,
  HoldfastError,
  is,
  OptionError,
  type Clock,
  type Rules,
} from '@holdfast/core';
import { compose, retry, timeout } from '@holdfast/policies';

import { untraced } from '../otel/untraced';

/** The options that every alert channel takes. */
export interface ChannelOptions {
  /** The webhook's address. It is a secret, and never appears in a log or an error. */
  url: string;
  /** The time limit of one try. Default 10,000. */
  timeoutMs?: number;
  /** The most tries, the first included. Default 3. */
  maxAttempts?: number;
  /** Default: real time. */
  clock?: Clock;
}

export const channelRules: Rules<ChannelOptions> = {
  url: is.text,
  timeoutMs: is.number(1),
  maxAttempts: is.integer(1),
  clock: is.clock,
};

/** The URL comes first and on its own, since `checkOptions` would print it if it were misplaced. */
export function checkChannel<Options extends ChannelOptions>(
  owner: string,
  options: Options | undefined,
  rules: Rules<Options>,
): void {
  if (!options?.url) throw new OptionError(`${owner}: url is not set. Call ${owner}({ url }).`);
  const url = URL.canParse(options.url) ? new URL(options.url) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new OptionError(
      `${owner}: url must be an http or https URL without a user name or password. Its value is not shown, as it may be a secret.`,
    );
  }
  checkOptions(owner, { ...options, url: url.href }, rules);
}

// Built anew and given no cause, as a network error names the host, which may be the secret.
function withoutAddress(owner: string, error: unknown): HoldfastError {
  let root = describeError(error);
  while (root.cause) root = root.cause;
  const why = root.status ? `HTTP status ${root.status}` : (root.code ?? classify(error).reason);
  return new HoldfastError(`${owner}: the webhook did not take the alert (${why}).`);
}

/** Returns a function that posts JSON to the webhook, under our own retry and timeout. */
export function webhookSender(
  owner: string,
  { url, timeoutMs = 10_000, maxAttempts = 3, clock }: ChannelOptions,
  headers: Record<string, string> = {},
): (payload: object) => Promise<void> {
  const policy = compose(
    retry({ name: ALERT_RETRY_NAME, maxAttempts, backoff: exponential(), clock }),
    timeout({ ms: timeoutMs, clock }),
  );
  const allHeaders = new Headers(headers);
  allHeaders.set('content-type', 'application/json');

  async function send(body: string, signal: AbortSignal): Promise<void> {
    // A redirect that was followed would turn into a GET, whose 200 would pass for delivery.
    const request = { method: 'POST', headers: allHeaders, redirect: 'manual' } as const;
    const response = await untraced(() => fetch(url, { ...request, body, signal }));
    await response.body?.cancel();
    if (!response.ok) throw new HttpError(response);
  }

  return async (payload) => {
    const body = JSON.stringify(payload);
    try {
      await policy.execute(({ signal }) => send(body, signal));
    } catch (error) {
      throw withoutAddress(owner, error);
    }
  };
}
